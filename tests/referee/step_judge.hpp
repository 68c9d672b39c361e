// Judges a step in the order that best names a cause: its idea, its corners, the cases that it
// inherits, its main.cpp, and last the promises that older copies do not keep.
#pragma once

#include "course.hpp"
#include "programs.hpp"

#include <cstddef>

namespace checks {

/// Gives the number of cases, which have all passed, or throws a Failure.
std::size_t judge_step(const Step& step, Building building);

} // namespace checks
