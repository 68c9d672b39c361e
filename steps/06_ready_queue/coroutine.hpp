#pragma once

#include "event_loop.hpp"

#include <coroutine>
#include <exception>
#include <stdexcept>
#include <utility>

/// Owns a coroutine that an event loop runs.
class [[nodiscard]] Task {
public:
    struct promise_type;
    /// Points to the coroutine's frame. Like a raw pointer, it owns nothing.
    using Handle = std::coroutine_handle<promise_type>;

    /// Lives in the frame. The compiler calls its functions at fixed points of the coroutine.
    struct promise_type {
        std::exception_ptr error; ///< What escaped from the body, if anything did.
        std::coroutine_handle<> parent; ///< The coroutine that awaits this one.

        /// Makes the object that the caller receives.
        Task get_return_object() { return Task{Handle::from_promise(*this)}; }
        /// Suspends before the body, so a call runs none of it.
        std::suspend_always initial_suspend() { return {}; }
        /// Wakes the parent, and suspends: the frame stays until its owner destroys it.
        std::suspend_always final_suspend() const noexcept {
            if (parent) {
                EventLoop::current().wake(parent);
            }
            return {};
        }
        /// Called when the body ends normally.
        void return_void() {}
        /// Called when the body ends with an exception.
        void unhandled_exception() { error = std::current_exception(); }
    };

    /// Takes the frame over and leaves `other` empty: a frame has one owner.
    Task(Task&& other) noexcept : handle_{std::exchange(other.handle_, {})} {}

    /// Trades frames with `other`, whose destructor then frees our old one.
    Task& operator=(Task other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }

    /// Destroys the frame, finished or not.
    ~Task() {
        if (handle_) {
            handle_.destroy();
        }
    }

    /// Awaiting a task uses it up: it moves into the awaiter, which lives in the parent's frame.
    Task operator co_await() { return std::move(*this); }

    /// Never ready: an awaited task has not even started.
    bool await_ready() const { return false; }

    /// Stores the parent's handle, and leaves it to the loop to start this task.
    void await_suspend(std::coroutine_handle<> parent) {
        promise().parent = parent;
        EventLoop::current().wake(handle_);
    }

    /// Runs in the parent once this task has finished, and passes its exception on.
    void await_resume() {
        if (promise().error) {
            std::rethrow_exception(promise().error);
        }
    }

    /// The handle, which is needed to start a task that has no parent.
    Handle handle() { return Handle::from_promise(promise()); }

    /// Whether the body has ended.
    bool done() { return handle().done(); }

private:
    explicit Task(Handle handle) : handle_{handle} {}

    promise_type& promise() {
        if (!handle_) {
            throw std::logic_error{"This Task is empty: it was already awaited, or moved from."};
        }
        return handle_.promise();
    }

    Handle handle_;
};
