// What a test program and the referee agree on.
#pragma once

namespace checks {

/// Asked for its cases, a test program prints four lines for each: suite, name, file, section.
/// After running one, it prints what it has to say, to standard error if the case failed. All of
/// that stands between a mark and the end mark.
constexpr const char* cases_mark = "\n[cases]\n";
constexpr const char* passed_mark = "\n[passed]\n";
constexpr const char* failed_mark = "\n[failed]\n";
constexpr const char* end_mark = "\n[end]\n";

/// The marks that a case can have. Its doctest suite is a list of them.
constexpr const char* program_suite = "program";
constexpr const char* real_clock_suite = "real clock";
constexpr const char* random_suite = "random";
constexpr const char* new_promise_suite = "new promise";

} // namespace checks
