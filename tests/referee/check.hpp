// Judges a step or an exercise: runs its cases and prints the verdict.
#pragma once

#include "course.hpp"
#include "programs.hpp"

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

namespace checks {

struct Check {
    /// Takes the name of a target, such as check-04 or exercise-04a.
    explicit Check(const std::string& target);

    std::string target;
    Step step;
    std::optional<char> exercise; ///< Its letter, unless this is the check of the whole step.
};

/// The check of the step, and then those of its exercises.
std::vector<Check> checks_of(const Step& step);

/// What `progress` says of a check that there is no reason to run.
constexpr const char* not_started = "not started";
constexpr const char* unchanged = "unchanged";

/// One of those two, or nothing if the student has begun.
std::optional<std::string> reason_to_skip(const Check& check);

/// Prints the verdict, and tells whether the check passed.
bool judge(const Check& check, Building building, std::ostream& out);

} // namespace checks
