#include "process.hpp"

#include "platform.hpp"
#include "windows_calls.hpp"

#include <algorithm>
#include <cstdlib>
#include <io.h>
#include <memory>
#include <sstream>
#include <utility>

namespace checks {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20U;
constexpr std::chrono::milliseconds between_looks{50};
constexpr std::chrono::seconds longest_run{300};

// A process that is stopped at a limit exits with this code plus its Ending, so that end_like can
// pass that on. The codes of the system's own exceptions are lower.
constexpr DWORD stopped = 0xE0000000;
constexpr DWORD first_exception = 0x80000000;

using Handle = std::unique_ptr<void, decltype([](HANDLE handle) { CloseHandle(handle); })>;

HANDLE handle_of(int descriptor) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); // NOLINT(*-int-to-ptr)
}

// A program is given one string, and splits it again. Backslashes count only before a quote.
std::wstring command_line(const std::vector<std::string>& words) {
    std::string line;
    for (const std::string& word : words) {
        std::size_t backslashes = 0;
        line += '"';
        for (char letter : word) {
            line += std::string(letter == '"' ? backslashes + 1 : 0, '\\') + letter;
            backslashes = letter == '\\' ? backslashes + 1 : 0;
        }
        line += std::string(backslashes, '\\') + "\" ";
    }
    return wide(line);
}

// A job holds a process with its descendants, and ends them all when it is closed.
Handle limited_job() {
    Handle job{CreateJobObjectW(nullptr, nullptr)};
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_PROCESS_MEMORY;
    limits.ProcessMemoryLimit = 2048 * megabyte;
    require(SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits,
                                    sizeof limits),
            "SetInformationJobObject");
    return job;
}

struct Child {
    Handle process;
    Handle thread;
    Handle job; // Only with a limit.
};

Child start(const Launch& launch, int output, int errors) {
    SetErrorMode(SEM_FAILCRITICALERRORS |
                 SEM_NOGPFAULTERRORBOX); // Inherited: a crash opens no box.
    STARTUPINFOW streams{};
    streams.cb = sizeof streams;
    streams.dwFlags = STARTF_USESTDHANDLES;
    streams.hStdInput =
        launch.input.value_or(closed_input) == closed_input ? nullptr : handle_of(*launch.input);
    streams.hStdOutput = handle_of(output);
    streams.hStdError = handle_of(errors);

    Handle job = launch.limit ? limited_job() : nullptr;
    DWORD flags = CREATE_SUSPENDED | (job ? DETACHED_PROCESS : 0); // A console would be in the job.
    std::wstring line = command_line(launch.command);
    PROCESS_INFORMATION made{};
    require(CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, flags, nullptr, nullptr,
                           &streams, &made),
            launch.command[0]);
    if (job) {
        AssignProcessToJobObject(job.get(), made.hProcess);
    }
    ResumeThread(made.hThread);
    return {Handle{made.hProcess}, Handle{made.hThread}, std::move(job)};
}

// A case that runs the step's program waits for it, and that has limits of its own.
bool has_descendants(const Child& child) {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION account{};
    QueryInformationJobObject(child.job.get(), JobObjectBasicAccountingInformation, &account,
                              sizeof account, nullptr);
    return account.ActiveProcesses > 1;
}

// Waits until the child ends, or until it reaches a limit, which is then the result.
std::optional<Ending> watch(const Child& child, std::chrono::seconds limit, int output) {
    Time cpu{};
    Time blocked{};
    for (Time waited{}; waited < longest_run; waited += between_looks) {
        if (WaitForSingleObject(child.process.get(), between_looks.count()) != WAIT_TIMEOUT) {
            return std::nullopt;
        }
        Time before = std::exchange(cpu, cpu_time_of(child.thread.get()));
        // Windows does not tell who is waiting for a core, so a twentieth of one counts as busy.
        Time busy = has_descendants(child) ? between_looks : 20 * (cpu - before);
        blocked = std::max(Time{}, blocked + between_looks - busy);
        if (static_cast<std::size_t>(_filelength(output)) > 4 * megabyte) {
            return Ending::too_much_output;
        }
        if (cpu >= limit || blocked >= limit) {
            break;
        }
    }
    return cpu >= limit ? Ending::spinning : Ending::blocked;
}

Ending ending_by(DWORD code) {
    for (Ending limit : {Ending::spinning, Ending::blocked, Ending::too_much_output}) {
        if (code == stopped + static_cast<DWORD>(limit)) {
            return limit;
        }
    }
    return code >= first_exception ? Ending::crashed : Ending::exited;
}

std::string with_plain_newlines(std::string text) {
    std::erase(text, '\r');
    return text;
}

} // namespace

Outcome run_program(const Launch& launch) {
    TemporaryFile output;
    TemporaryFile errors;
    Child child = start(launch, output.descriptor(), errors.descriptor());
    if (launch.limit) {
        if (std::optional<Ending> limit = watch(child, *launch.limit, output.descriptor())) {
            TerminateProcess(child.process.get(), stopped + static_cast<DWORD>(*limit));
        }
    }
    WaitForSingleObject(child.process.get(), INFINITE);
    DWORD code = 0;
    require(GetExitCodeProcess(child.process.get(), &code), "GetExitCodeProcess");
    std::string said = with_plain_newlines(errors.text());
    said.erase(0, said.size() - std::min(said.size(), 2 * megabyte));
    return {ending_by(code), static_cast<int>(code), with_plain_newlines(output.text()), said};
}

void end_like(const Outcome& outcome) {
    _write(_fileno(stderr), outcome.errors.data(), outcome.errors.size());
    std::_Exit(outcome.code);
}

std::string name_of_crash(int code) {
    switch (static_cast<DWORD>(code)) {
    case EXCEPTION_ACCESS_VIOLATION:
        return "access violation";
    case EXCEPTION_STACK_OVERFLOW:
        return "stack-overflow"; // As a sanitizer and the symptoms spell it.
    default:
        std::ostringstream name;
        name << "exception 0x" << std::hex << code;
        return name.str();
    }
}

void set_environment(const std::string& name, const std::string& value) {
    _wputenv_s(wide(name).c_str(), wide(value).c_str());
}

void hold_lock(const std::string& path) {
    HANDLE file = CreateFileW(wide(path).c_str(), GENERIC_READ | GENERIC_WRITE,
                              FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_ALWAYS, 0, nullptr);
    require(file != INVALID_HANDLE_VALUE, path);
    OVERLAPPED from_the_start{}; // The kind of lock that CMake's file(LOCK) takes.
    require(LockFileEx(file, LOCKFILE_EXCLUSIVE_LOCK, 0, MAXDWORD, MAXDWORD, &from_the_start),
            "LockFileEx");
}

} // namespace checks
