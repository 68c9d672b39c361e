#pragma once

#include "coroutine.hpp"
#include "sleep.hpp"

#include <iostream>

/// Ticks once a second.
inline Task do_ticking(int amount_of_ticks = 5) {
    for (int tick = 0; tick < amount_of_ticks; ++tick) {
        std::cout << "tick" << std::endl;
        co_await Sleep{1s};
    }
}

/// A whole bomb: it ticks, then it explodes.
inline Task bang_the_bomb() {
    co_await do_ticking();
    std::cout << "BOOM!" << std::endl;
}
