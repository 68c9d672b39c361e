#pragma once

#include "coroutine.hpp"

#include <coroutine>
#include <iostream>

/// Ticks, and hands control back to the loop after each tick.
inline Task do_ticking(int amount_of_ticks = 5) {
    for (int tick = 0; tick < amount_of_ticks; ++tick) {
        std::cout << "tick" << std::endl;
        co_await std::suspend_always{};
    }
}
