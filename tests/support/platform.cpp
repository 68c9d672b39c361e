// The calls that MinGW has in common with POSIX.
#include "platform.hpp"

#include <iostream>
#include <string_view>
#include <unistd.h>

namespace checks {

Time read_clock(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return std::chrono::seconds{time.tv_sec} + Time{time.tv_nsec};
}

TemporaryFile::TemporaryFile(const std::string& text) : file_{open_temporary_file()} {
    checked(file_ ? 0 : -1, "tmpfile");
    for (std::string_view rest = text; !rest.empty();) {
        rest.remove_prefix(checked(write(descriptor(), rest.data(), rest.size()), "tmpfile"));
    }
    lseek(descriptor(), 0, SEEK_SET);
}

TemporaryFile::~TemporaryFile() {
    std::fclose(file_);
}

int TemporaryFile::descriptor() const {
    return fileno(file_);
}

std::string TemporaryFile::text() const {
    std::string text(static_cast<std::size_t>(lseek(descriptor(), 0, SEEK_END)), '\0');
    lseek(descriptor(), 0, SEEK_SET);
    checked(read(descriptor(), text.data(), text.size()), "read");
    return text;
}

CapturedOutput::CapturedOutput() : original_{checked(dup(STDOUT_FILENO), "dup")} {
    std::cout.flush();
    std::fflush(stdout);
    dup2(file_.descriptor(), STDOUT_FILENO);
}

CapturedOutput::~CapturedOutput() {
    dup2(original_, STDOUT_FILENO);
    close(original_);
}

} // namespace checks
