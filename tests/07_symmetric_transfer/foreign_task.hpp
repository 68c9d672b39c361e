// Starts and destroys a task without the help of the step under test.
#pragma once

#include "tasks.hpp"

#include <coroutine>
#include <utility>

namespace checks {

/// Another library's coroutine type. It starts during the call, and owns its frame.
class ForeignTask {
public:
    struct promise_type {
        ForeignTask get_return_object() {
            return ForeignTask{std::coroutine_handle<promise_type>::from_promise(*this)};
        }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { say("the task threw an exception"); }
    };

    ForeignTask() = default;
    ForeignTask(ForeignTask&& other) noexcept : handle_{std::exchange(other.handle_, {})} {}
    ForeignTask& operator=(ForeignTask other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~ForeignTask() {
        if (handle_) {
            handle_.destroy();
        }
    }

private:
    explicit ForeignTask(std::coroutine_handle<> handle) : handle_{handle} {}

    std::coroutine_handle<> handle_;
};

/// Runs a task to its first wait, during the call. Destroying the result destroys the task.
inline ForeignTask start_by_hand(Coroutine task) {
    co_await std::move(task);
}

} // namespace checks
