// Everything that the tests need from the operating system.
#pragma once

#include <chrono>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

namespace checks {

using Time = std::chrono::nanoseconds;

/// The time that something took.
struct Cost {
    Time wall{};
    Time cpu{};
    long rests = 0; ///< How often the process gave up the CPU by itself.

    /// Whether this many waits were spent on the CPU. On a busy machine a spinning process gets
    /// little of it, but still never rests.
    bool spun_through(long waits) const {
        return cpu > wall / 2 || (rests < waits && cpu > std::chrono::milliseconds{3});
    }
};

/// The real time and CPU time at this moment. Subtract two of them.
Cost cost_so_far();

/// How a program ended.
enum class Ending { exited, crashed, out_of_time, too_much_output };

/// What running a program showed.
struct Outcome {
    Ending ending = Ending::exited;
    int code = 0; ///< The exit code, or the signal of a crash.
    std::string output;
    std::string errors; ///< The end of its standard error.
    Cost cost;

    bool succeeded() const { return ending == Ending::exited && code == 0; }
};

/// A program to run.
struct Launch {
    std::vector<std::string> command;
    /// With a time limit come 1 MB of stack, 4 MB of output and 2 GB of memory.
    std::optional<std::chrono::seconds> limit = std::nullopt;
    /// The descriptor to use as standard input. Without one, standard input is closed.
    std::optional<int> input = std::nullopt;
};

Outcome run_program(const Launch& launch);

/// Sets an environment variable, for the programs that this one starts.
void set_environment(const std::string& name, const std::string& value);

/// A file that vanishes with this object.
class TemporaryFile {
public:
    explicit TemporaryFile(const std::string& text = "");
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile();

    int descriptor() const;
    std::string text() const;

private:
    std::FILE* file_;
};

/// Sends standard output to a file for as long as it lives.
class CapturedOutput {
public:
    CapturedOutput();
    CapturedOutput(const CapturedOutput&) = delete;
    CapturedOutput& operator=(const CapturedOutput&) = delete;
    ~CapturedOutput();

    /// What has reached standard output. Text still in a buffer has not.
    std::string text() const { return file_.text(); }

private:
    TemporaryFile file_;
    int original_;
};

/// A pipe with both ends in this process.
class Pipe {
public:
    Pipe();
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe();

    int reading_end() const { return reading_end_; }
    void write(const std::string& text) const;
    /// Gives what is in the pipe, without waiting.
    std::string read() const;
    void close_writing_end();

private:
    int reading_end_;
    int writing_end_;
};

/// The flags of a descriptor, such as whether it blocks.
int flags_of(int descriptor);

/// Has a harmless signal interrupt this process after `delay` of real time.
void interrupt_after(Time delay);

} // namespace checks
