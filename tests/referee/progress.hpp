// Judges everything that the student has started.
#pragma once

#include "check.hpp"

#include <string>
#include <vector>

namespace checks {

constexpr const char* passing = "passing";
constexpr const char* failing = "FAILING";

/// How one check stands.
struct Standing {
    Check check;
    std::string state; ///< One of passing, failing, unchanged and not_started.
    std::string messages; ///< What the check printed.
};

/// What CTest runs for each check. It leaves the standing for judge_everything to find.
Standing judge_if_started(const Check& check);

/// Has CTest run every check, and leaves its report, verdicts included, in progress.xml. Each step
/// comes before its exercises.
std::vector<Standing> judge_everything(const std::vector<std::string>& ctest_options = {});

/// A table with a row for each step, what was not graded, and what to do next.
std::string describe_progress(const std::vector<Standing>& standings);

} // namespace checks
