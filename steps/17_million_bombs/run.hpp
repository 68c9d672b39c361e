#pragma once

#include "coroutine.hpp"
#include "event_loop.hpp"
#include "recycler.hpp"
#include "runner.hpp"

#include <utility>

/// Runs one task to its end, on a new loop, and gives its value.
template <class T>
T run(Task<T> task) {
    EventLoop loop;
    Recycler frames;
    Runner::Registry runners;
    Task<T> outermost = std::move(task); // Declared after the loop, so it is destroyed before it.
    Waiter start;
    start.coroutine = outermost.handle();
    loop.wake(start);
    while (!outermost.done()) {
        loop.give_turn();
        runners.destroy_stopped();
    }
    return outermost.await_resume(); // It has no parent, so its result goes to our caller.
}
