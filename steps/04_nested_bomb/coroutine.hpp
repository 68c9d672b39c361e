#pragma once

#include "command.hpp"

#include <concepts>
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

    /// Lives in the frame. The compiler calls its functions as the coroutine goes through life.
    struct promise_type {
        std::exception_ptr error; ///< What escaped from the body, if anything did.

        /// What the coroutine asked of the loop when it last suspended.
        EventLoopCommand* command = nullptr;

        Handle parent; ///< The coroutine that awaits this one.
        Handle child;  ///< A coroutine that this one has just awaited and that has yet to start.
        /// Kept up in the outermost task only: the one coroutine of the chain that can go on.
        Handle innermost = Handle::from_promise(*this);

        /// Makes the object that the caller receives.
        Task get_return_object() { return Task{Handle::from_promise(*this)}; }
        /// Suspends before the body, so a call runs none of it.
        std::suspend_always initial_suspend() { return {}; }
        /// Suspends after the body, so the frame stays until its owner destroys it.
        std::suspend_always final_suspend() noexcept { return {}; }
        /// Called when the body ends normally.
        void return_void() {}
        /// Called when the body ends with an exception.
        void unhandled_exception() { error = std::current_exception(); }

        /// Sees what the body awaits. Unless that is a task, it has to be a command.
        template <class Awaitable>
        Awaitable await_transform(Awaitable awaitable) {
            static_assert(
                std::derived_from<Awaitable, EventLoopCommand>,
                "This event loop can only await a Task or its own commands, such as Sleep.");
            return awaitable;
        }

        /// Awaiting a task uses it up: the `co_await` expression becomes the frame's owner.
        Task await_transform(Task& task) { return std::move(task); }
        /// The same for a temporary.
        Task await_transform(Task&& task) { return std::move(task); }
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

    /// Never ready: an awaited task has not even started.
    bool await_ready() const { return false; }

    /// Links parent and child. It resumes nobody, so the stack does not grow with the chain.
    void await_suspend(Handle parent) {
        promise().parent = parent;
        parent.promise().child = handle_;
    }

    /// Runs in the parent once this task has finished, and passes its exception on.
    void await_resume() {
        if (promise().error) {
            std::rethrow_exception(promise().error);
        }
    }

    /// Runs the chain to its next command and gives that, or null once it has finished.
    EventLoopCommand* resume() {
        Handle& innermost = promise().innermost;
        while (innermost) {
            innermost.resume();
            if (innermost.done()) {
                innermost = innermost.promise().parent;
            } else if (innermost.promise().child) {
                innermost = std::exchange(innermost.promise().child, {});
            } else {
                return innermost.promise().command;
            }
        }
        await_resume(); // The outermost task has no parent, so its exception goes to the loop.
        return nullptr;
    }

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
