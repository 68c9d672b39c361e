// Looks up the usual cause of an error, in the symptoms.txt files.
#pragma once

#include "course.hpp"

#include <string>

namespace checks {

/// The cause of the first symptom of this kind, "Error", "Crash" or "Machine", that occurs in
/// `report`. The step's own symptoms are tried first, then those of earlier steps, then the
/// referee's.
std::string cause_of(const std::string& kind, const std::string& report, const Step& step);

} // namespace checks
