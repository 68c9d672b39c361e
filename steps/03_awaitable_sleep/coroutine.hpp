#pragma once

#include "command.hpp"

#include <concepts>
#include <coroutine>
#include <exception>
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

        /// What the coroutine asked of the loop when it last suspended.
        EventLoopCommand* command = nullptr;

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

        /// Sees the operand of every `co_await` in the body, and lets only commands through.
        template <class Awaitable>
        Awaitable await_transform(Awaitable awaitable) {
            static_assert(std::derived_from<Awaitable, EventLoopCommand>,
                          "This event loop can only await its own commands, such as Sleep.");
            return awaitable;
        }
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

    /// Runs the coroutine to its next command and gives that, or null once it has finished.
    EventLoopCommand* resume() {
        if (!handle_ || handle_.done()) {
            return nullptr;
        }
        handle_.resume();
        if (handle_.promise().error) {
            std::rethrow_exception(handle_.promise().error);
        }
        return handle_.done() ? nullptr : handle_.promise().command;
    }

private:
    explicit Task(Handle handle) : handle_{handle} {}

    Handle handle_;
};
