// The tests link a virtual clock in place of a step's clock.cpp. Waiting then takes no real time:
// it moves a counter, and writes the new time into standard output as a stamp between two lines.
// Other threads may wait on it too, and time stands still for as long as one of them is busy.
#pragma once

#include <chrono>

namespace checks {

/// A stamp is a count of nanoseconds between these two control characters.
constexpr char stamp_opens = '\x1e';
constexpr char stamp_closes = '\x1f';

/// Thrown at a loop that is being recorded, when it would wait for 200 years or so.
struct AsleepForEver {};

/// Said of any code that makes the real clock wait while the virtual one is linked.
constexpr const char* blocking_sleep =
    "The thread slept on the real clock. A blocking call in a coroutine stops every task: use "
    "co_await Sleep there. The loop itself must wait through clock.hpp.";

/// The state of the virtual clock.
struct VirtualClock {
    std::chrono::nanoseconds time{}; ///< First, which is where a replay's recorder reads it.
    bool stamping = false; ///< A whole program stamps if the variable STAMP_TIME is set.
    long stamps = 0; ///< How many stamps it has written.
    long polled = 0; ///< How many entries poll_for has been given in all.
    /// The stack frame of the latest wait, which tells one caller from another.
    const void* latest_caller = nullptr;
};

inline VirtualClock virtual_clock;

} // namespace checks
