#pragma once

#include "chain.hpp"
#include "recycler.hpp"
#include "result.hpp"
#include "transfer.hpp"

#include <concepts>
#include <coroutine>
#include <cstddef>
#include <stdexcept>
#include <utility>

/// Owns a coroutine that an event loop runs, and that ends with a value of type `T`.
template <class T = void>
class [[nodiscard]] Task {
public:
    struct promise_type;
    /// Points to the coroutine's frame. Like a raw pointer, it owns nothing.
    using Handle = std::coroutine_handle<promise_type>;

    /// What a task awaits at its end.
    struct FinalAwaiter : std::suspend_always {
        /// Hands over to the parent.
        std::coroutine_handle<> await_suspend(Handle finished) noexcept {
            return TransferGuard::transfer_to(finished.promise().parent);
        }
    };

    /// Lives in the frame. The compiler calls its functions at fixed points of the coroutine.
    struct promise_type : Result<T>, ChainLink {
        /// The coroutine that awaits this one. With none, control returns to the loop.
        std::coroutine_handle<> parent = std::noop_coroutine();

        ~promise_type() { TransferGuard::forget(Handle::from_promise(*this)); }

        /// Allocates the whole frame, and not the promise alone.
        static void* operator new(std::size_t size) { return Recycler::allocate(size); }
        /// Frees the frame, and is told its size again.
        static void operator delete(void* frame, std::size_t size) {
            Recycler::release(frame, size);
        }

        /// Makes the object that the caller receives.
        Task get_return_object() { return Task{Handle::from_promise(*this)}; }
        /// Suspends before the body, so a call runs none of it.
        std::suspend_always initial_suspend() { return {}; }
        /// Suspends after the body, so the frame stays until its owner destroys it.
        FinalAwaiter final_suspend() noexcept { return {}; }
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
            promise().destroy_descendants();
            handle_.destroy();
        }
    }

    /// Awaiting a task uses it up: it moves into the awaiter, which lives in the parent's frame.
    Task operator co_await() { return std::move(*this); }

    /// Never ready: an awaited task has not even started.
    bool await_ready() const { return false; }

    /// Stores the parent's handle, and hands over to this task.
    template <class Promise>
    std::coroutine_handle<> await_suspend(std::coroutine_handle<Promise> parent) {
        promise().parent = parent;
        if constexpr (std::derived_from<Promise, ChainLink>) { // Unless it is another library's.
            promise().link(parent.promise(), handle_);
        }
        return TransferGuard::transfer_to(handle_);
    }

    /// Runs in the parent once this task has finished, and passes its value or exception on.
    T await_resume() { return promise().take(); }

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
        return Handle::from_address(handle_.address()).promise();
    }

    std::coroutine_handle<> handle_; // Untyped, so that a ChainLink can point to it.
};
