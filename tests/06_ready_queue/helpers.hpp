// What the cases and exercises of this and later steps are built from.
#pragma once

#include "running.hpp"

#include <coroutine>

namespace checks {

inline Coroutine say_at_once(const char* words) {
    say(words);
    co_return;
}

/// Sleeps, then acts. The lambda has to outlive the task, as one in the statement that runs it
/// does.
inline Coroutine after(std::chrono::milliseconds length, Action action) {
    co_await Sleep{length};
    action();
}

inline Coroutine in_turn(Coroutine first, Coroutine second) {
    co_await std::move(first);
    co_await std::move(second);
}

/// Stands for a long computation.
inline Coroutine work_for(std::chrono::seconds length) {
    block_for(length);
    co_return;
}

/// Never really sleeps, and each turn takes a millisecond of work.
inline Coroutine spin_until(const bool* stop) {
    while (!*stop) {
        block_for(1ms);
        co_await Sleep{0s};
    }
}

/// An awaiter from outside the course, which only keeps the handle. It cannot be copied or moved.
struct Stranger : std::suspend_always {
    Stranger() = default;
    Stranger(const Stranger&) = delete;
    Stranger& operator=(const Stranger&) = delete;

    void await_suspend(std::coroutine_handle<> coroutine) { handle = coroutine; }

    std::coroutine_handle<> handle;
};

/// Awaits anything, and then says so.
template <class Awaitable>
Coroutine awaiting(Awaitable* awaitable, std::string last_words, Witness /*witness*/ = {}) {
    Awaitable& named = *awaitable; // GCC 11 would copy the awaiter in `co_await *awaitable`.
    co_await named;
    say(last_words);
}

} // namespace checks
