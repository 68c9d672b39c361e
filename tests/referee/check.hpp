// Judges a step or an exercise: decides in which order its cases run, and words the verdict.
#pragma once

#include "course.hpp"
#include "programs.hpp"

#include <optional>
#include <string>

namespace checks {

struct Check {
    /// Takes the name of a target, such as check-04 or exercise-04a.
    explicit Check(const std::string& target);

    std::string target;
    Step step;
    std::optional<char> exercise; ///< Its letter, unless this is the check of the whole step.
};

/// What `progress` says of a check that there is no reason to run.
constexpr const char* not_started = "not started";
constexpr const char* unchanged = "unchanged";

/// One of those two, or nothing if the student has begun.
std::optional<std::string> reason_to_skip(const Check& check);

/// Prints the verdict, and tells whether the check passed.
bool judge(const Check& check, Building building);

} // namespace checks
