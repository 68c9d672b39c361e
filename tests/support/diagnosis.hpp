// Turns what a compiler, a sanitizer or the operating system reports into a few plain lines.
#pragma once

#include "platform.hpp"

#include <string>

namespace checks {

/// Said of any code that makes the real clock wait while the virtual one is linked.
extern const char* const blocking_sleep;

/// Why a program did not run to a normal end.
std::string explain_ending(const Outcome& outcome);

/// The first error in a build's output, preferring one in `folder`, and its usual cause.
std::string explain_build(const std::string& log, const std::string& folder);

} // namespace checks
