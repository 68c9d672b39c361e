#pragma once

#include "clock.hpp"
#include "timers.hpp"
#include "transfer.hpp"

#include <coroutine>
#include <deque>
#include <optional>
#include <stdexcept>

/// Resumes the coroutines that are handed to it, each when its time has come. It owns none of them.
class EventLoop {
public:
    /// Becomes the current loop of this thread.
    EventLoop() {
        if (current_) {
            throw std::logic_error{"run was called inside a task. Use co_await there."};
        }
        current_ = this;
    }
    EventLoop(const EventLoop&) = delete;
    EventLoop& operator=(const EventLoop&) = delete;
    ~EventLoop() { current_ = nullptr; }

    /// The loop that is running on this thread. This is how an awaiter finds it.
    static EventLoop& current() {
        if (!current_) {
            throw std::logic_error{"No event loop is running on this thread."};
        }
        return *current_;
    }

    /// Puts a suspended coroutine at the back of the ready queue.
    void wake(std::coroutine_handle<> coroutine) { ready_.push_back(coroutine); }

    /// Does the same once `delay` has passed.
    void wake_after(Duration delay, std::coroutine_handle<> coroutine) {
        timers_.add(delay, coroutine);
    }

    /// Resumes one coroutine. If none is ready, it first blocks until one is.
    void give_turn() {
        while (this_pass_.empty()) {
            begin_pass();
        }
        std::coroutine_handle<> coroutine = this_pass_.front();
        this_pass_.pop_front();
        TransferGuard::resume(coroutine);
    }

private:
    // A pass serves only what is ready as it begins, so no busy task can keep the timers waiting.
    void begin_pass() {
        block_for(time_to_wait());
        timers_.wake_due(ready_);
        this_pass_.swap(ready_);
    }

    Duration time_to_wait() {
        if (!ready_.empty()) {
            return 0s;
        }
        if (std::optional<Duration> nearest = timers_.time_to_nearest()) {
            return *nearest;
        }
        throw std::logic_error{"Deadlock: every task is waiting, and nothing is left to wake one."};
    }

    static inline thread_local EventLoop* current_ = nullptr;

    std::deque<std::coroutine_handle<>> this_pass_;
    std::deque<std::coroutine_handle<>> ready_;
    Timers timers_;
};
