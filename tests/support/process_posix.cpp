#include "process.hpp"

#include "platform.hpp"
#include "text.hpp"

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <mutex>
#include <poll.h>
#include <sstream>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace checks {
namespace {

constexpr rlim_t megabyte = rlim_t{1} << 20U;
constexpr std::chrono::milliseconds between_looks{50};

void limit(int resource, rlim_t most) {
    rlimit limits{};
    getrlimit(resource, &limits);
    limits.rlim_cur = std::min(most, limits.rlim_max);
    setrlimit(resource, &limits);
}

// Limits, and a pending alarm, stay with a process when it becomes another program.
void set_limits(std::chrono::seconds time) {
    alarm(300); // In case the referee is no longer there to watch it.
    limit(RLIMIT_CPU, static_cast<rlim_t>(time.count()));
    limit(RLIMIT_STACK, megabyte);
    limit(RLIMIT_FSIZE, 4 * megabyte);
    limit(RLIMIT_CORE, 0);
#if !HAVE_SANITIZERS // AddressSanitizer reserves terabytes, and has a limit of its own.
    limit(RLIMIT_AS, 2048 * megabyte);
#endif
    // Python, for one, starts its children with some signals ignored.
    for (int signal : {SIGALRM, SIGPIPE, SIGXCPU, SIGXFSZ}) {
        std::signal(signal, SIG_DFL);
    }
}

[[noreturn]] void become(const Launch& launch, char** arguments, int output, int errors) {
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    if (launch.input && launch.input != closed_input) {
        dup2(*launch.input, STDIN_FILENO);
    } else {
        close(STDIN_FILENO);
        if (!launch.input) {
            open("/dev/null", O_RDONLY); // It gets the lowest free number.
        }
    }
    if (launch.limit) {
        set_limits(*launch.limit);
    }
    execv(arguments[0], arguments);
    std::perror(arguments[0]);
    _exit(127);
}

struct Child {
    pid_t id;
    int errors; // The reading end of its standard error.
};

Child start(const Launch& launch, int output) {
    // Made here, since a child of a process with threads may not allocate.
    std::vector<std::string> words = launch.command;
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);

    // A child of another thread must not inherit the writing end, or it would keep the pipe open.
    static std::mutex starting;
    std::scoped_lock lock{starting};
    std::array<int, 2> errors{};
    checked(pipe(errors.data()), "pipe");
    fcntl(errors[0], F_SETFD, FD_CLOEXEC);
    fcntl(errors[1], F_SETFD, FD_CLOEXEC);
    pid_t id = checked(fork(), "fork");
    if (id == 0) {
        become(launch, arguments.data(), output, errors[1]);
    }
    close(errors[1]);
    return {id, errors[0]};
}

// Whether a thread of the process, or of a descendant, has or wants a core or the disk. Only Linux
// tells, so elsewhere all the time that passes counts as blocked.
bool is_busy(const std::string& process) {
    std::error_code gone;
    for (std::filesystem::directory_iterator thread{"/proc/" + process + "/task", gone}, end;
         thread != end; thread.increment(gone)) {
        std::string status = read_file(thread->path() / "status");
        if (contains(status, "State:\tR") || contains(status, "State:\tD")) {
            return true;
        }
        std::istringstream children{read_file(thread->path() / "children")};
        for (std::string child; children >> child;) {
            if (is_busy(child)) {
                return true;
            }
        }
    }
    return false;
}

// Adds what has arrived to `text`, dropping its start if it gets long. False at the end of input.
bool read_more(int descriptor, std::string& text) {
    pollfd source{descriptor, POLLIN, 0};
    if (poll(&source, 1, static_cast<int>(between_looks.count())) <= 0) {
        return true;
    }
    std::array<char, 65536> bytes{};
    ssize_t count = checked(read(descriptor, bytes.data(), bytes.size()), "read");
    text.append(bytes.data(), static_cast<std::size_t>(count));
    if (text.size() > 2 * megabyte) {
        text.erase(0, megabyte);
    }
    return count > 0;
}

// Collects the child's standard error until that is closed. False if it was blocked for too long.
bool watch(const Child& child, std::optional<std::chrono::seconds> limit, std::string& errors) {
    Time blocked{};
    Time last_look = read_clock(CLOCK_MONOTONIC);
    while (read_more(child.errors, errors)) {
        Time now = read_clock(CLOCK_MONOTONIC);
        if (!limit || now - last_look < between_looks) {
            continue;
        }
        // Not `now - last_look`, which is long if this process had to wait for a core itself.
        blocked += is_busy(std::to_string(child.id)) ? Time{} : between_looks;
        last_look = now;
        if (blocked >= *limit) {
            return false;
        }
    }
    return true;
}

// Where is_busy cannot tell, a process that spins is stopped as blocked. Its CPU time betrays it,
// even if it got only a twentieth of a core.
int signal_for_stopped(const rusage& usage, Time limit) {
    Time cpu = std::chrono::seconds{usage.ru_utime.tv_sec} +
               std::chrono::microseconds{usage.ru_utime.tv_usec};
    return !std::filesystem::exists("/proc/self/task") && cpu > limit / 20 ? SIGXCPU : SIGALRM;
}

Ending ending_by(int signal) {
    switch (signal) {
    case SIGXCPU:
        return Ending::spinning;
    case SIGALRM:
        return Ending::blocked;
    case SIGXFSZ:
        return Ending::too_much_output;
    default:
        return Ending::crashed;
    }
}

} // namespace

Outcome run_program(const Launch& launch) {
    TemporaryFile output;
    Child child = start(launch, output.descriptor());
    Outcome outcome;
    bool blocked = !watch(child, launch.limit, outcome.errors);
    if (blocked) {
        kill(child.id, SIGKILL); // Which it can neither handle nor put off.
    }
    int status = 0;
    rusage usage{};
    checked(wait4(child.id, &status, 0, &usage), "wait4");
    close(child.errors);
    outcome.output = output.text();
    if (WIFEXITED(status)) {
        outcome.code = WEXITSTATUS(status);
    } else {
        outcome.code = blocked ? signal_for_stopped(usage, *launch.limit) : WTERMSIG(status);
        outcome.ending = ending_by(outcome.code);
    }
    return outcome;
}

void end_like(const Outcome& outcome) {
    dprintf(STDERR_FILENO, "%s", outcome.errors.c_str());
    if (outcome.ending != Ending::exited) {
        std::signal(outcome.code, SIG_DFL);
        std::raise(outcome.code);
    }
    _exit(outcome.code);
}

std::string name_of_crash(int code) {
    return strsignal(code);
}

void set_environment(const std::string& name, const std::string& value) {
    setenv(name.c_str(), value.c_str(), 1);
}

void hold_lock(const std::string& path) {
    int file = checked(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666), "open");
    struct flock whole_file{}; // The kind of lock that CMake's file(LOCK) takes.
    whole_file.l_type = F_WRLCK;
    checked(fcntl(file, F_SETLKW, &whole_file), "fcntl");
}

} // namespace checks
