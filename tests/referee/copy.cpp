#include "copy.hpp"

#include "text.hpp"

#include <algorithm>
#include <filesystem>

namespace checks {
namespace {

// Without what an editor may change by only saving a file: blank lines, and the space around a
// line.
Code without_layout(Code code) {
    for (auto& [path, text] : code) {
        std::string kept;
        for (const std::string& line : lines_of(replaced(text, "\xEF\xBB\xBF", ""))) {
            if (std::size_t start = line.find_first_not_of(" \t"); start != line.npos) {
                kept += line.substr(start, line.find_last_not_of(" \t") + 1 - start) + "\n";
            }
        }
        text = kept;
    }
    return code;
}

// Each step, alone and as copied over the one before it, which is what a challenge starts with.
std::vector<Code> versions_of_the_course() {
    std::vector<Code> versions;
    Code previous;
    for (const Step& step : all_steps()) {
        Code code = without_layout(code_in(step.original()));
        versions.push_back(code);
        versions.push_back(code);
        versions.back().merge(previous);
        previous = code;
    }
    return versions;
}

} // namespace

bool is_code(const std::string& path) {
    return path.ends_with(".cpp") || path.ends_with(".hpp") || path.ends_with(".h");
}

Code code_in(const std::string& folder) {
    namespace fs = std::filesystem;
    Code code;
    if (!fs::is_directory(folder)) {
        return code;
    }
    for (const auto& file : fs::recursive_directory_iterator{folder}) {
        std::string path = file.path().lexically_relative(folder).generic_string();
        if (is_code(path) && !contains("/" + path, "/.")) {
            code[path] = replaced(read_file(file.path().string()), "\r\n", "\n");
        }
    }
    return code;
}

std::string without_comments(const std::string& text) {
    std::string code;
    for (std::size_t at = 0; at < text.size();) {
        if (text.compare(at, 2, "//") == 0) {
            at = text.find('\n', at);
        } else if (text.compare(at, 2, "/*") == 0) {
            at = std::min(text.find("*/", at + 2), text.size()) + 2;
        } else {
            code += text[at++];
        }
    }
    return code;
}

bool is_the_courses(const Code& code) {
    static const std::vector<Code> versions = versions_of_the_course();
    return std::ranges::find(versions, without_layout(code)) != versions.end();
}

bool is_unchanged(const Step& step) {
    return is_the_courses(code_in(step.judged()));
}

std::string statement_of(const Step& step, char letter) {
    return read_file(step.tests() + "/exercise_" + letter + ".md");
}

bool uses_name(const std::string& folder, const std::string& name) {
    const std::string whole_word = "(^|[^[:alnum:]_])" + name + "($|[^[:alnum:]_])";
    return std::ranges::any_of(code_in(folder), [&](const auto& file) {
        return search(without_comments(file.second), whole_word).has_value();
    });
}

bool exercise_started(const Step& step, char letter) {
    std::string cases = read_file(step.tests() + "/exercise_" + letter + ".cpp");
    std::optional<std::string> name = search(cases, "The exercise adds the name: ([[:alnum:]_]+)");
    return name && uses_name(step.judged(), *name);
}

std::string fault_in_files(const Step& step) {
    Code code = code_in(step.judged());
    if (!code.contains("main.cpp")) {
        std::string found;
        for (const auto& [path, text] : code) {
            found += (found.empty() ? "" : ", ") + path;
        }
        return "There is no main.cpp at the top of the folder. It holds " +
               (found.empty() ? "no C++ files" : found) + ".\n";
    }
    if (!code.contains("clock.cpp") && std::filesystem::exists(step.original() + "/clock.cpp")) {
        return "There is no clock.cpp at the top of the folder. The checks put a virtual clock in "
               "place of that file, so it has to be where block_for is defined.\nSee " +
               step.lesson() + "\n";
    }
    for (const auto& [path, text] : code) {
        if (contains(path, ":")) {
            return "\"" + path + "\" has a colon in its name, which Make cannot read. Rename it.\n";
        }
        if (path != "main.cpp" && search(path, R"(^[^/]*\.cpp$)") &&
            search(without_comments(text), R"(^(int|auto) +main *\()")) {
            return "\"" + path +
                   "\" has a second main function. Every .cpp file in the folder is compiled, so "
                   "move a spare copy out of it.\n";
        }
    }
    return "";
}

} // namespace checks
