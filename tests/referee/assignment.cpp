#include "assignment.hpp"

#include "copy.hpp"
#include "text.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <sstream>

namespace checks {
namespace {

std::vector<Check> all_checks() {
    std::vector<Check> checks;
    for (const Step& step : all_steps()) {
        if (!std::filesystem::exists(step.built())) {
            continue; // This system cannot build it.
        }
        std::vector<Check> of_step = checks_of(step);
        checks.insert(checks.end(), of_step.begin(), of_step.end());
    }
    return checks;
}

// In lower case, and with 04a for 4a.
std::vector<std::string> names_in(std::string text) {
    for (char& letter : text) {
        bool separates = letter == ',' || letter == ';';
        letter =
            separates ? ' ' : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    std::vector<std::string> names;
    std::istringstream words{text};
    for (std::string word; words >> word;) {
        if (std::optional<std::string> start = search(word, "^([-a-z]*)[0-9][a-z]?$")) {
            word.insert(start->size(), "0");
        }
        names.push_back(word);
    }
    return names;
}

bool is_meant_by(const std::string& name, const Check& check) {
    if (name == check.target || "exercise-" + name == check.target) {
        return true;
    }
    std::optional<Step> step = find_step(name);
    return check.exercise && step && step->id == check.step.id;
}

} // namespace

Assignment::Assignment(const std::string& words) : checks_{all_checks()} {
    const std::vector<std::string> names = names_in(words);
    is_named_ = !names.empty();
    for (const std::string& name : names) {
        if (std::ranges::none_of(checks_, [&](const Check& it) { return is_meant_by(name, it); })) {
            throw std::invalid_argument{
                "ASSIGNMENT has \"" + name + "\", which is no exercise, step or check.\n" +
                "Write it like this: cmake -B build -DASSIGNMENT=\"04b 04c 05 check-06\""};
        }
    }
    std::erase_if(checks_, [&](const Check& check) {
        return is_named_ && std::ranges::none_of(names, [&](const std::string& name) {
                   return is_meant_by(name, check);
               });
    });
}

bool Assignment::has_part_in(const std::string& step_id) const {
    return std::ranges::any_of(checks_, [&](const Check& it) { return it.step.id == step_id; });
}

} // namespace checks
