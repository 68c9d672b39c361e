// Turns what a compiler, a sanitizer or the operating system reports into a few plain lines.
#pragma once

#include "course.hpp"
#include "process.hpp"

#include <optional>
#include <string>

namespace checks {

/// Why a program did not run to a normal end.
std::string explain_ending(const Outcome& outcome, const Step& step);

/// The verdict if the machine has no room for what a case prints, which would fail any code.
std::optional<std::string> explain_lack_of_room(const Step& step);

/// The verdict on a failed build: the first error, preferring one in the student's code, and its
/// usual cause. `preface` stands before it, unless the code is not at fault. `fault` names what
/// does not compile.
std::string explain_build(const std::string& log, const Step& step, const std::string& preface = "",
                          const std::string& fault = "it does not compile yet");

} // namespace checks
