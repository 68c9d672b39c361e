// A model of the loop with no coroutines in it, for comparing on random input.
#pragma once

#include "timeline.hpp"

namespace checks {

/// The sleeps of one task, which prints "task" and its index after each.
using Script = std::vector<std::chrono::milliseconds>;

/// Few distinct lengths, so that ties are common. Some are zero or negative.
std::vector<Script> random_scripts(unsigned seed);

/// Always wakes the earliest deadline, and of equal ones the one that was set first.
Timeline predict(std::vector<Script> scripts);

} // namespace checks
