#include "platform.hpp"

#include "paths.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fcntl.h>
#include <iostream>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <system_error>
#include <thread>
#include <unistd.h>

namespace checks {
namespace {

constexpr rlim_t megabyte = rlim_t{1} << 20U;

template <class Number>
Number checked(Number result, const char* call) {
    if (result < 0) {
        throw std::system_error{errno, std::generic_category(), call};
    }
    return result;
}

Time to_time(timeval value) {
    return std::chrono::seconds{value.tv_sec} + std::chrono::microseconds{value.tv_usec};
}

void limit(int resource, rlim_t most) {
    rlimit both{most, most};
    setrlimit(resource, &both);
}

// Limits, and a pending alarm, stay with a process when it becomes another program.
[[noreturn]] void become(const Launch& launch, int output, int errors) {
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    if (launch.input) {
        dup2(*launch.input, STDIN_FILENO);
    } else {
        close(STDIN_FILENO);
    }
    if (launch.limit) {
        alarm(static_cast<unsigned>(launch.limit->count()));
        limit(RLIMIT_STACK, megabyte);
        limit(RLIMIT_FSIZE, 4 * megabyte);
        limit(RLIMIT_CORE, 0);
#if !HAVE_SANITIZERS // AddressSanitizer reserves terabytes, and has a limit of its own.
        limit(RLIMIT_AS, 2048 * megabyte);
#endif
    }
    std::vector<std::string> words = launch.command;
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);
    execv(arguments[0], arguments.data());
    std::perror(arguments[0]);
    _exit(127);
}

Ending ending_by(int signal) {
    if (signal == SIGALRM) {
        return Ending::out_of_time;
    }
    return signal == SIGXFSZ ? Ending::too_much_output : Ending::crashed;
}

std::string last_part_of(int descriptor) {
    std::string text;
    std::array<char, 65536> bytes{};
    for (ssize_t count = 0; (count = read(descriptor, bytes.data(), bytes.size())) > 0;) {
        text.append(bytes.data(), static_cast<std::size_t>(count));
        if (text.size() > 2 * megabyte) {
            text.erase(0, megabyte);
        }
    }
    return text;
}

} // namespace

Cost cost_so_far() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return {std::chrono::steady_clock::now().time_since_epoch(),
            to_time(usage.ru_utime) + to_time(usage.ru_stime), usage.ru_nvcsw};
}

Outcome run_program(const Launch& launch) {
    TemporaryFile output;
    std::array<int, 2> errors{};
    checked(pipe(errors.data()), "pipe");
    fcntl(errors[0], F_SETFD, FD_CLOEXEC);
    fcntl(errors[1], F_SETFD, FD_CLOEXEC);
    Time start = cost_so_far().wall;
    pid_t child = checked(fork(), "fork");
    if (child == 0) {
        become(launch, output.descriptor(), errors[1]);
    }
    close(errors[1]);
    Outcome outcome;
    outcome.errors = last_part_of(errors[0]);
    close(errors[0]);

    int status = 0;
    rusage usage{};
    checked(wait4(child, &status, 0, &usage), "wait4");
    outcome.output = output.text();
    outcome.cost = {cost_so_far().wall - start, to_time(usage.ru_utime) + to_time(usage.ru_stime)};
    outcome.code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    outcome.ending = WIFEXITED(status) ? Ending::exited : ending_by(outcome.code);
    return outcome;
}

void set_environment(const std::string& name, const std::string& value) {
    setenv(name.c_str(), value.c_str(), 1);
}

TemporaryFile::TemporaryFile(const std::string& text) : file_{std::tmpfile()} {
    checked(file_ ? pwrite(descriptor(), text.data(), text.size(), 0) : -1, "tmpfile");
}

TemporaryFile::~TemporaryFile() {
    std::fclose(file_);
}

int TemporaryFile::descriptor() const {
    return fileno(file_);
}

std::string TemporaryFile::text() const {
    std::string text(static_cast<std::size_t>(lseek(descriptor(), 0, SEEK_END)), '\0');
    checked(pread(descriptor(), text.data(), text.size(), 0), "pread");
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

Pipe::Pipe() {
    std::array<int, 2> ends{};
    checked(pipe(ends.data()), "pipe");
    reading_end_ = ends[0];
    writing_end_ = ends[1];
}

Pipe::~Pipe() {
    close(reading_end_);
    close_writing_end();
}

void Pipe::write(const std::string& text) const {
    checked(::write(writing_end_, text.data(), text.size()), "write");
}

std::string Pipe::read() const {
    pollfd end{reading_end_, POLLIN, 0};
    std::array<char, 4096> bytes{};
    ssize_t count = poll(&end, 1, 0) > 0 ? ::read(reading_end_, bytes.data(), bytes.size()) : 0;
    return {bytes.data(), static_cast<std::size_t>(checked(count, "read"))};
}

void Pipe::close_writing_end() {
    if (writing_end_ >= 0) {
        close(writing_end_);
        writing_end_ = -1;
    }
}

int flags_of(int descriptor) {
    return checked(fcntl(descriptor, F_GETFL), "fcntl");
}

void interrupt_after(Time delay) {
    std::signal(SIGUSR1, [](int) {});
    pid_t parent = getpid();
    if (checked(fork(), "fork") == 0) {
        std::this_thread::sleep_for(delay);
        kill(parent, SIGUSR1);
        _exit(0);
    }
}

} // namespace checks
