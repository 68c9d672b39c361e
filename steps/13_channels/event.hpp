#pragma once

#include "event_loop.hpp"
#include "waiter.hpp"

#include <coroutine>

/// Something that happens once, and that any number of tasks can wait for.
class Event {
public:
    /// One task's wait for the event.
    class Awaiter {
    public:
        /// Begins a wait for `event`.
        explicit Awaiter(Event& event) : event_{event} {}

        /// What has already happened needs no waiting for.
        bool await_ready() const { return event_.is_set(); }

        /// Leaves the coroutine with the event. The loop does not hear of it until `set`.
        void await_suspend(std::coroutine_handle<> coroutine) {
            waiter_.coroutine = coroutine;
            event_.waiters_.push_back(waiter_);
        }

        /// The `co_await` has no value.
        void await_resume() const {}

    private:
        Event& event_;
        Waiter waiter_;
    };

    /// Makes a new awaiter for each `co_await`, so that each task has a waiter of its own.
    Awaiter operator co_await() { return Awaiter{*this}; }

    /// Whether it has happened.
    bool is_set() const { return is_set_; }

    /// Wakes the waiting tasks in order. Each is resumed in a turn of its own, after the caller's.
    void set() {
        is_set_ = true;
        EventLoop::wake_all(waiters_);
    }

private:
    bool is_set_ = false;
    WaitList waiters_;
};
