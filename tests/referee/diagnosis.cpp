#include "diagnosis.hpp"

#include "copy.hpp"
#include "paths.hpp"
#include "platform.hpp"
#include "symptoms.hpp"
#include "text.hpp"
#include "virtual_clock.hpp"

#include <algorithm>

namespace checks {
namespace {

// The referee is built by the compiler that builds the student's code.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ <= 12
constexpr const char* compiler_bugs =
    "If your code looks right, see \"Bugs in GCC 11 and 12\" in docs/setup.md\n";
#else
constexpr const char* compiler_bugs = "";
#endif

std::string quote(const std::string& line) {
    std::string shorter = shown(line);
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
// On macOS the file comes with no path.
std::string short_frame(const std::string& line) {
    std::size_t name = line.find(" in ") + 4;
    return line.substr(line.rfind(contains(line, " /") ? '/' : ' ') + 1) + " in " +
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
    if (contains(line, "runtime error:") || contains(line, "what():") ||
        (contains(line, "terminat") && !line.starts_with("    #"))) {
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
            report += quote(
                line.substr(start + 7, std::min(line.find(" on "), line.find(" at ")) - start - 7));
            frames_left = 3;
        } else if (std::string remark = remark_in(line); !remark.empty()) {
            report += quote(remark);
        } else if (line.starts_with("freed by") || contains(line, "leak of")) {
            frames_left = ++headings == 1 ? 3 : 0;
            report += frames_left > 0 ? quote(line[0] == 'f' ? "freed by:" : "allocated by:") : "";
        } else if (line.starts_with("previously") || line.starts_with("Address ")) {
            frames_left = 0;
        } else if (line.starts_with("    #") && frames_left > 0) {
            if (std::string frame = with_location(line); !is_library_frame(frame)) {
                report += quote("    " + short_frame(frame));
                --frames_left;
            }
        }
    }
    return report;
}

std::string explain_crash(const Outcome& outcome, const Step& step) {
    if (std::string report = shorten_report(outcome.errors); !report.empty()) {
        bool memory_error = search(report, "AddressSanitizer: |runtime error: ") &&
                            !search(report, "stack-overflow|integer overflow");
        return report + cause_of("Crash", report, step) + (memory_error ? compiler_bugs : "");
    }
    if (outcome.ending == Ending::crashed) {
        std::string name = name_of_crash(outcome.code);
        return "It crashed: " + name + ".\n" + cause_of("Crash", name, step) + compiler_bugs;
    }
    return "It ended early, with exit code " + std::to_string(outcome.code) + ".\n" +
           cause_of("Crash", outcome.errors, step);
}

using Lines = std::vector<std::string>;

Lines::const_iterator first_error(const Lines& lines, const std::string& folder) {
    auto is_error = [](const std::string& line) {
        return (contains(line, "error: ") && !line.starts_with("ninja: ")) ||
               contains(line, "undefined reference") || contains(line, "multiple definition") ||
               line.starts_with("Undefined symbols") || line.starts_with("duplicate symbol");
    };
    auto error = std::ranges::find_if(
        lines, [&](const std::string& line) { return is_error(line) && line.starts_with(folder); });
    return error != lines.end() ? error : std::ranges::find_if(lines, is_error);
}

// An error inside a template is usually the fault of the line that GCC says required it.
std::string required_from(const Lines& lines, Lines::const_iterator error) {
    for (auto line = error; line != lines.begin() && error - line < 3; --line) {
        if (contains(line[-1], "required from here")) {
            return quote(line[-1]);
        }
    }
    return "";
}

// A redefinition names one header. Another with much the same name is likely to be the other half.
std::string twin_of(const std::string& error, const Step& step) {
    std::optional<std::string> file = search(error, "([^/]*):[0-9]+:[0-9]+: .*redefinition of");
    if (!file) {
        return "";
    }
    Code code = code_in(step.judged());
    std::string stem = file->substr(0, file->rfind('.'));
    for (const auto& [path, text] : code) {
        std::string other = path.substr(0, path.rfind('.'));
        if (other != stem && !path.ends_with(".cpp") &&
            (contains(other, stem) || contains(stem, other))) {
            return "Is one of \"" + *file + "\" and \"" + path + "\" a spare copy?\n";
        }
    }
    return "";
}

} // namespace

std::string explain_ending(const Outcome& outcome, const Step& step) {
    if (contains(outcome.errors, "virtual clock: asleep for ever")) {
        return "It was stopped because it sleeps for ever: the loop keeps waiting, and its tasks "
               "never finish.\n";
    }
    switch (outcome.ending) {
    case Ending::too_much_output:
        return "It was stopped because it prints for ever. Does every loop reach its end?\n";
    case Ending::blocked:
        return std::string{"It was stopped because it blocks. "} + blocking_sleep + "\n";
    case Ending::spinning:
        return "It was stopped because it spins: it kept the CPU busy and never finished. Is there "
               "a loop that neither ends nor lets time pass?\n" +
               cause_of("Crash", "spins", step);
    default:
        return explain_crash(outcome, step);
    }
}

std::optional<std::string> explain_lack_of_room(const Step& step) {
    try {
        TemporaryFile probe{std::string(65536, ' ')};
        return std::nullopt;
    } catch (const std::system_error& error) {
        return std::string{"FAILED: the check could not write a temporary file.\n"} +
               quote(error.what()) + wrapped(cause_of("Machine", error.what(), step));
    }
}

std::string explain_build(const std::string& log, const Step& step, const std::string& preface,
                          const std::string& fault) {
    if (std::string cause = cause_of("Machine", log, step); !cause.empty()) {
        return "FAILED: the check could not be built.\n" + wrapped(cause);
    }
    const Lines lines = lines_of(log);
    auto error = first_error(lines, step.judged());
    if (error == lines.end()) {
        return "FAILED: the check could not be built, though the compiler found no error.\n" + log;
    }
    std::string report = required_from(lines, error) + quote(*error);
    for (auto line = error + 1;
         line != lines.end() && line->starts_with(" ") && contains(*line, "|"); ++line) {
        report += quote(*line);
    }
    report += cause_of("Error", shown(*error), step) + twin_of(*error, step);
    return preface + "FAILED: " + fault + ". The first error:\n" + wrapped(report) +
           (contains(report, step.lesson()) ? "" : "See " + step.lesson() + "\n");
}

} // namespace checks
