#pragma once

#include "as_task.hpp"
#include "coroutine.hpp"
#include "sleep.hpp"

#include <coroutine>
#include <stdexcept>
#include <utility>

/// What `with_timeout` throws when its limit has passed.
struct TimeoutError : std::runtime_error {
    TimeoutError() : std::runtime_error{"The task ran out of time."} {}
};

/// Awaits a task and a sleep together. Destroying it stops whichever of them is still under way.
template <class T>
class TaskOrSleep : public std::suspend_always {
public:
    /// Takes the task over.
    [[nodiscard]] TaskOrSleep(Task<T> task, AnyDuration limit)
        : task_{std::move(task)}, sleep_{to_delay(limit)} {}

    /// Gives the same handle to both, so the one that ends first resumes the coroutine.
    template <class Promise>
    std::coroutine_handle<> await_suspend(std::coroutine_handle<Promise> coroutine) {
        sleep_.await_suspend(coroutine);
        return task_.await_suspend(coroutine);
    }

    /// Tells whether it was the task that ended first.
    bool await_resume() { return task_.done(); }

    /// Gives the value of the task that has ended, or throws its exception.
    T take() { return task_.await_resume(); }

private:
    Task<T> task_;
    SleepAwaiter sleep_;
};

/// Returns the task's result. If `limit` passes first, destroys the task and throws a TimeoutError.
template <class T>
Task<T> value_or_timeout(AnyDuration limit, Task<T> task) {
    TaskOrSleep<T> either{std::move(task), limit};
    bool in_time = co_await either;
    if (!in_time) {
        throw TimeoutError{};
    }
    co_return either.take();
}

/// Like `value_or_timeout`, but drops the value, and returns whether the task ended in time.
template <class T>
Task<bool> ends_in_time(AnyDuration limit, Task<T> task) {
    TaskOrSleep<T> either{std::move(task), limit};
    bool in_time = co_await either;
    if (in_time) {
        static_cast<void>(either.take());
    }
    co_return in_time;
}

/// Awaits any awaitable, and throws a TimeoutError if `limit` passes first. That destroys a Task or
/// a temporary. For a named Future it ends only the wait, and the future's task runs on.
template <class Awaitable>
Task<ValueOf<Awaitable>> with_timeout(AnyDuration limit, Awaitable&& awaitable) {
    return value_or_timeout(limit, as_task(std::forward<Awaitable>(awaitable)));
}

/// Like `with_timeout`, but gives false if `limit` passes. It throws no TimeoutError of its own.
template <class Awaitable>
Task<bool> finishes_within(AnyDuration limit, Awaitable&& awaitable) {
    return ends_in_time(limit, as_task(std::forward<Awaitable>(awaitable)));
}
