// Runs other programs, under limits that a busy machine does not trip. Defined in
// process_posix.cpp and process_windows.cpp.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace checks {

/// How a program ended. The last three mean that it was stopped at a limit.
enum class Ending { exited, crashed, spinning, blocked, too_much_output };

/// What running a program showed.
struct Outcome {
    Ending ending = Ending::exited;
    int code = 0; ///< The exit code, or the signal or Windows exception that ended it.
    std::string output;
    std::string errors; ///< The end of its standard error.

    bool succeeded() const { return ending == Ending::exited && code == 0; }
};

/// In place of a descriptor: the program starts with its standard input closed.
constexpr int closed_input = -1;

/// A program to run.
struct Launch {
    std::vector<std::string> command;
    /// How long it may compute, and how long it may be blocked. Waiting for a free core is neither.
    /// With this limit come 1 MB of stack, 4 MB of output and 2 GB of memory.
    std::optional<std::chrono::seconds> limit = std::nullopt;
    /// The descriptor to use as standard input, or closed_input. Without one, the input is empty.
    std::optional<int> input = std::nullopt;
};

Outcome run_program(const Launch& launch);

/// Ends this process as that one ended, with the same standard error.
[[noreturn]] void end_like(const Outcome& outcome);

/// A few words for the code of a program that crashed.
std::string name_of_crash(int code);

/// Sets an environment variable, for the programs that this one starts.
void set_environment(const std::string& name, const std::string& value);

/// Waits until no other process holds the lock on this file, then holds it until this one ends.
void hold_lock(const std::string& path);

} // namespace checks
