#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <string>
#include <utility>

/// Owns a coroutine that yields lines of text.
class [[nodiscard]] Generator {
public:
    struct promise_type;
    /// Points to the coroutine's frame. Like a raw pointer, it owns nothing.
    using Handle = std::coroutine_handle<promise_type>;

    /// Lives in the frame. The compiler calls its functions at fixed points of the coroutine.
    struct promise_type {
        std::string line; ///< What the coroutine yielded last.
        std::exception_ptr error; ///< What escaped from the body, if anything did.

        /// Makes the object that the caller receives.
        Generator get_return_object() { return Generator{Handle::from_promise(*this)}; }
        /// Suspends before the body, so a call runs none of it.
        std::suspend_always initial_suspend() { return {}; }
        /// Suspends after the body, so the frame stays until its owner destroys it.
        std::suspend_always final_suspend() noexcept { return {}; }
        /// Called when the body ends normally.
        void return_void() {}
        /// Called when the body ends with an exception.
        void unhandled_exception() { error = std::current_exception(); }

        /// Called by `co_yield`: keeps the line, then suspends.
        std::suspend_always yield_value(std::string yielded) {
            line = std::move(yielded);
            return {};
        }
    };

    /// Takes the frame over and leaves `other` empty: a frame has one owner.
    Generator(Generator&& other) noexcept : handle_{std::exchange(other.handle_, {})} {}

    /// Trades frames with `other`, whose destructor then frees our old one.
    Generator& operator=(Generator other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }

    /// Destroys the frame, finished or not.
    ~Generator() {
        if (handle_) {
            handle_.destroy();
        }
    }

    /// Runs the coroutine to its next `co_yield`. Gives the line, or nothing once it has finished.
    std::optional<std::string> next() {
        if (!handle_ || handle_.done()) {
            return std::nullopt;
        }
        handle_.resume();
        if (handle_.promise().error) {
            std::rethrow_exception(handle_.promise().error);
        }
        if (handle_.done()) {
            return std::nullopt;
        }
        return std::move(handle_.promise().line);
    }

private:
    explicit Generator(Handle handle) : handle_{handle} {}

    Handle handle_;
};
