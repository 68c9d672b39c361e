// What the cases and exercises of this and later steps are built from.
#pragma once

#include "running.hpp"

namespace checks {

template <class Length>
Coroutine nap(Length length, std::string last_words, Witness /*witness*/ = {}) {
    co_await Sleep{length};
    say(last_words);
}

#ifndef SINCE_ready_queue
/// Resumes a task by hand to its end. With no loop to serve its sleeps, no time may pass.
inline void check_that_it_never_waits(Coroutine task) {
    record([&] {
        while (take_a_turn(task)) {
        }
    });
    check_that(virtual_clock.time == 0s,
               "The coroutine waits by itself, through block_for or a loop of its own. That stops "
               "the whole thread: co_await instead, and leave the waiting to the one loop.");
}
#endif

inline Coroutine five_ticks() {
#ifdef SINCE_multi_bomb_loop
    return do_ticking(5, "tick");
#else
    return do_ticking();
#endif
}

} // namespace checks
