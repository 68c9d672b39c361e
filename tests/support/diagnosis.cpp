#include "diagnosis.hpp"

#include "paths.hpp"
#include "text.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace checks {

const char* const blocking_sleep =
    "The thread slept on the real clock. A blocking call in a coroutine stops every task: use "
    "co_await Sleep there. The loop itself must wait through clock.hpp.";

namespace {

struct Symptom {
    const char* text;
    const char* cause;
};

constexpr const char* dangling =
    "A coroutine used something that was gone by the time it was resumed. The usual cause is a "
    "reference or view parameter, or a lambda with captures: pass values as parameters, which are "
    "copied into the frame.";
constexpr const char* null_handle =
    "The program followed a null or wild pointer. The usual cause is a handle that is empty, was "
    "moved from, or points to a coroutine that has finished.";
constexpr const char* only_moves =
    "Something that can only be moved was copied: hand it on with std::move. A braced list always "
    "copies, so if there is one, build the vector with push_back.";
constexpr const char* no_keyword =
    "A function with no co_await, co_yield or co_return in it is not a coroutine, whatever its "
    "return type. If it should be one, add co_return. If not, it has to return a value.";
constexpr const char* await_in_catch =
    "C++ allows no co_await in a catch block. Note what happened there, and await after the block.";

constexpr const char* plain_return = "In a coroutine, write co_return in place of return.";

// The first symptom that occurs in a report wins.
constexpr std::array crash_symptoms{
    Symptom{"double-free", "Memory was freed twice. Do two owners hold the same frame?"},
    Symptom{"stack-use-after", dangling},
    Symptom{"heap-use-after-free",
            "Memory was used after it was freed. The usual causes are a frame that was destroyed "
            "while something still pointed to it, and a reference parameter that outlived its "
            "object."},
    Symptom{"stack-overflow",
            "The stack overflowed. Each resume or destroy that calls the next one takes stack: a "
            "chain has to be walked by a loop."},
    Symptom{"detected memory leaks",
            "Memory was never freed. If it is a frame, no owner called destroy() on it."},
    Symptom{"rss limit", "The program took memory without end. Does a loop keep adding to a list?"},
    Symptom{"_M_is_engaged", "An empty std::optional was used. If it is a job's task, the job was "
                             "woken twice, or after it had finished."},
    Symptom{"pc points to the zero page",
            "The program jumped to address zero, as resume() does when its coroutine has already "
            "finished. Is done() asked before each resume?"},
    Symptom{"SEGV", null_handle},
    Symptom{"null pointer", null_handle},
    Symptom{"signed integer overflow", "A number grew past the limit of its type."},
    Symptom{"terminat", "An exception was never caught, or std::terminate was called."},
};

constexpr std::array build_symptoms{
    Symptom{"ignoring return",
            "A result was thrown away. A task or a command does nothing until it is awaited or "
            "run: is a co_await missing?"},
    Symptom{"ignoring temporary",
            "A command does nothing until it is awaited: is a co_await missing?"},
    Symptom{"no return statement", no_keyword},
    Symptom{"does not return a value", no_keyword},
    Symptom{"constructible from input type", only_moves},
    Symptom{"use of deleted function", only_moves},
    Symptom{"deleted copy constructor", only_moves},
    Symptom{"not permitted in handlers", await_in_catch},
    Symptom{"in the handler of a try block", await_in_catch},
    Symptom{"return-statement with no value", plain_return},
    Symptom{"not allowed in coroutine", plain_return},
    Symptom{"undefined reference",
            "Something is declared but not defined. The checks put a virtual clock in place of "
            "clock.cpp, so anything else of yours belongs in another file."},
};

template <class Symptoms>
std::string cause_of(const std::string& report, const Symptoms& symptoms) {
    for (const Symptom& symptom : symptoms) {
        if (contains(report, symptom.text)) {
            return std::string{symptom.cause} + "\n";
        }
    }
    return "";
}

std::string quoted(const std::string& line) {
    std::string shorter = replaced(line, COURSE_ROOT "/", "");
    return "    " + (shorter.size() > 200 ? shorter.substr(0, 200) + "..." : shorter) + "\n";
}

// "void Task<int>::resume(int)" becomes "Task::resume".
std::string short_name(const std::string& signature) {
    std::string name;
    int depth = 0;
    for (char letter : signature) {
        if (letter == '<' || letter == '>') {
            depth += letter == '<' ? 1 : -1;
        } else if (depth == 0 && (letter == '(' || letter == '[')) {
            break;
        } else if (depth == 0 && letter == ' ' && !name.ends_with("operator")) {
            name.clear();
        } else if (depth == 0) {
            name += letter;
        }
    }
    return name == "operator" ? "a lambda" : name;
}

// "#2 0x55 in Task::resume() /path/coroutine.hpp:70" becomes "coroutine.hpp:70 in Task::resume".
std::string short_frame(const std::string& line) {
    std::size_t name = line.find(" in ") + 4;
    return line.substr(line.rfind('/') + 1) + " in " +
           short_name(line.substr(name, line.find(" /", name) - name));
}

// GCC's sanitizer fails to find the line of many frames, and ends those with "(/program+0x1c18d)".
std::string with_location(const std::string& frame) {
    std::size_t start = frame.rfind(" (" COURSE_BUILD);
    if (start == frame.npos) {
        return frame;
    }
    std::size_t plus = frame.rfind('+');
    std::string program = frame.substr(start + 2, plus - start - 2);
    std::string offset = frame.substr(plus + 1, frame.find(')', plus) - plus - 1);
    std::string place = run_program({{COURSE_ADDR2LINE, "-e", program, offset}}).output;
    return frame.substr(0, start + 1) +
           place.substr(0, std::min(place.find(" (disc"), place.find('\n')));
}

bool is_library_frame(const std::string& line) {
    return !contains(line, "pp:") || contains(line, "/usr/") || contains(line, "sanitizer") ||
           contains(line, "doctest") || contains(line, "DOCTEST") ||
           contains(line, "/tests/support/");
}

// The part of a line that says what went wrong, if it has one.
std::string remark_in(const std::string& line) {
    if (contains(line, "runtime error:") || contains(line, "terminat") ||
        contains(line, "what():")) {
        return line;
    }
    std::size_t start = std::min(line.find("Assertion '"), line.find("pc points to the zero page"));
    return start == line.npos ? "" : line.substr(start);
}

// Keeps a sanitizer report's headings, and the top frames under each that are not a library's.
std::string shorten_report(const std::string& errors) {
    std::string report;
    int headings = 0;
    int frames_left = 0;
    for (const std::string& line : lines_of(errors)) {
        if (std::size_t start = line.find("ERROR: ");
            start != line.npos && contains(line, "Sanit")) {
            report += quoted(
                line.substr(start + 7, std::min(line.find(" on "), line.find(" at ")) - start - 7));
            frames_left = 3;
        } else if (std::string remark = remark_in(line); !remark.empty()) {
            report += quoted(remark);
        } else if (line.starts_with("freed by") || contains(line, "leak of")) {
            frames_left = ++headings == 1 ? 3 : 0;
            report += frames_left > 0 ? quoted(line[0] == 'f' ? "freed by:" : "allocated by:") : "";
        } else if (line.starts_with("previously") || line.starts_with("Address ")) {
            frames_left = 0;
        } else if (line.starts_with("    #") && frames_left > 0) {
            if (std::string frame = with_location(line); !is_library_frame(frame)) {
                report += quoted("    " + short_frame(frame));
                --frames_left;
            }
        }
    }
    return report;
}

} // namespace

std::string explain_ending(const Outcome& outcome) {
    if (contains(outcome.errors, "virtual clock: asleep for ever")) {
        return "It was stopped because it sleeps for ever: the loop keeps waiting, and its tasks "
               "never finish.\n";
    }
    if (outcome.ending == Ending::too_much_output) {
        return "It was stopped because it prints for ever. Does every loop reach its end?\n";
    }
    if (outcome.ending == Ending::out_of_time && outcome.cost.cpu * 10 < outcome.cost.wall) {
        return std::string{"It was stopped because it blocks. "} + blocking_sleep + "\n";
    }
    if (outcome.ending == Ending::out_of_time) {
        return "It was stopped because it spins: it kept the CPU busy and never finished. Is there "
               "a loop that neither ends nor lets time pass?\n";
    }
    if (std::string report = shorten_report(outcome.errors); !report.empty()) {
        return report + cause_of(report, crash_symptoms);
    }
    if (outcome.ending == Ending::crashed) {
        return std::string{"It crashed: "} + strsignal(outcome.code) + ".\n";
    }
    return "It ended early, with exit code " + std::to_string(outcome.code) + ".\n" +
           cause_of(outcome.errors, crash_symptoms);
}

std::string explain_build(const std::string& log, const std::string& folder) {
    std::vector<std::string> lines = lines_of(log);
    auto is_error = [](const std::string& line) {
        return contains(line, "error: ") || contains(line, "undefined reference") ||
               contains(line, "multiple definition");
    };
    auto error = std::ranges::find_if(
        lines, [&](const std::string& line) { return is_error(line) && line.starts_with(folder); });
    if (error == lines.end()) {
        error = std::ranges::find_if(lines, is_error);
    }
    if (error == lines.end()) {
        return log;
    }

    // An error inside a template is usually the fault of the line that GCC says required it.
    std::string report;
    for (auto line = error; line != lines.begin() && error - line < 3; --line) {
        if (contains(line[-1], "required from here")) {
            report = quoted(line[-1]);
        }
    }
    report += quoted(*error);
    for (auto line = error + 1;
         line != lines.end() && line->starts_with(" ") && contains(*line, "|"); ++line) {
        report += quoted(*line);
    }
    return report + cause_of(*error, build_symptoms);
}

} // namespace checks
