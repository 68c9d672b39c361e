// Lists the cases of a test program, and runs each in a process of its own under limits.
#pragma once

#include "course.hpp"
#include "process.hpp"

#include <functional>
#include <string>
#include <vector>

namespace checks {

/// Thrown to end a check that has failed.
struct Failure {
    std::string verdict;
};

struct Case {
    std::string program; ///< The one that can run it.
    std::size_t position = 0; ///< In that program, from 1.
    std::string name;
    std::string marks; ///< Its suite, in which the marks of reporter.hpp stand.
    Step home; ///< The step in whose tests folder it is.
    bool is_corner = false;
    std::string where_to_read;

    bool is(const char* mark) const;
};

using Cases = std::vector<Case>;

/// What running a case showed.
struct Result {
    Case test;
    Outcome outcome;

    bool passed() const;
    /// The timelines that a case saw, if it passed.
    std::string timelines() const;
    /// Why it failed when run on the code of `step`, and where to read.
    std::string explanation(const Step& step) const;
};

/// Gives "1 case" or "2 cases".
std::string counted(std::size_t cases);

/// The cases in one of the step's programs. Throws a Failure if it gives none.
Cases list_cases(const Step& step, const std::string& program);

/// Runs a few cases at a time, and hands their results to `judge` in order. If that throws, the
/// cases that are still running are waited for only when the process ends.
void run_cases(const Step& step, const Cases& cases,
               const std::function<void(const Result&)>& judge);

} // namespace checks
