// An awaiter that calls EventLoop::wake. From the step with events on, that takes a Waiter, which
// is one of that step's corners. So this is not in helpers.hpp, which every case includes.
#pragma once

#include "tasks.hpp"

#include <coroutine>

namespace checks {

/// Puts the coroutine at the back of the ready queue, with no timer.
struct ToTheBack : std::suspend_always {
#ifdef SINCE_events
    void await_suspend(std::coroutine_handle<> coroutine) {
        waiter.coroutine = coroutine;
        EventLoop::current().wake(waiter);
    }

    Waiter waiter;
#else
    void await_suspend(std::coroutine_handle<> coroutine) { EventLoop::current().wake(coroutine); }
#endif
};

/// Prints its name and works for a second, in each of its turns. It never sleeps.
inline Coroutine stay_ready(const char* name, int turns) {
    ToTheBack to_the_back;
    for (int turn = 0; turn < turns; ++turn) {
        say(name);
        block_for(1s);
        co_await to_the_back;
    }
}

} // namespace checks
