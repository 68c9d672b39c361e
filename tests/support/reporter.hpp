// What a test program and the referee agree on.
#pragma once

namespace checks {

/// Asked for its cases, a test program prints three lines for each: suite, name and section.
/// After running one, it prints a verdict, what it has to say, and the end mark.
constexpr const char* passed_mark = "\n[passed]\n";
constexpr const char* failed_mark = "\n[failed]\n";
constexpr const char* end_mark = "\n[end]\n";

} // namespace checks
