#pragma once

#include "command.hpp"
#include "recycler.hpp"
#include "result.hpp"

#include <concepts>
#include <coroutine>
#include <exception>
#include <stdexcept>
#include <utility>

template <class T = void>
class Task;

/// The part of a promise that is the same for every T, so that one chain can mix them.
struct PromiseBase {
    std::coroutine_handle<> handle; ///< The frame that this promise lives in.
    /// What escaped from the body, on its way to the parent.
    static inline thread_local std::exception_ptr error;

    /// What the coroutine asked for, on its way to the loop.
    static inline thread_local EventLoopCommand* command = nullptr;

    PromiseBase* parent = nullptr; ///< The coroutine that awaits this one.
    /// The deepest task that has just been awaited, on its way to Task::resume.
    static inline thread_local PromiseBase* child = nullptr;
    /// Kept up in the outermost task only: the one coroutine of the chain that can go on.
    PromiseBase* innermost = this;
    /// How many tasks are on the stack because await_ready started them.
    static inline thread_local int direct_starts = 0;

    /// The compiler takes the frame's memory from here.
    static void* operator new(std::size_t size) { return Recycler::allocate(size); }
    /// And gives it back here.
    static void operator delete(void* frame, std::size_t size) { Recycler::release(frame, size); }

    /// Suspends before the body, so a call runs none of it.
    std::suspend_always initial_suspend() { return {}; }
    /// Suspends after the body, so the frame stays until its owner destroys it.
    std::suspend_always final_suspend() noexcept { return {}; }
    /// Called when the body ends with an exception.
    void unhandled_exception() { error = std::current_exception(); }

    /// Sees what the body awaits. Unless that is a task, it has to be a command.
    template <class Awaitable>
    Awaitable await_transform(Awaitable awaitable) {
        static_assert(std::derived_from<Awaitable, EventLoopCommand>,
                      "This event loop can only await a Task or its own commands, such as Sleep.");
        return awaitable;
    }

    /// Awaiting a task uses it up: the `co_await` expression becomes the frame's owner.
    template <class T>
    Task<T> await_transform(Task<T>& task) {
        return std::move(task);
    }
    /// The same for a temporary.
    template <class T>
    Task<T> await_transform(Task<T>&& task) {
        return std::move(task);
    }
};

/// Owns a coroutine that an event loop runs, and that returns a T.
template <class T>
class [[nodiscard]] Task {
public:
    struct promise_type;
    /// Points to the coroutine's frame. Like a raw pointer, it owns nothing.
    using Handle = std::coroutine_handle<promise_type>;

    /// Lives in the frame. The compiler calls its functions as the coroutine goes through life.
    struct promise_type : PromiseBase, Result<T> {
        /// Makes the object that the caller receives.
        Task get_return_object() { return Task{Handle::from_promise(*this)}; }
    };

    /// Takes the frame over and leaves `other` empty: a frame has one owner.
    Task(Task&& other) noexcept : handle_{std::exchange(other.handle_, {})} {}

    /// Trades frames with `other`, whose destructor then frees our old one.
    Task& operator=(Task other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }

    /// Destroys the frame, finished or not, and before it those of its chain, innermost first.
    ~Task() {
        if (handle_ && !in_chain_) {
            PromiseBase* frame = handle_.promise().innermost;
            while (frame && frame != &handle_.promise()) {
                std::exchange(frame, frame->parent)->handle.destroy();
            }
            handle_.destroy();
        }
    }

    /// Starts the task here and now, unless the stack is getting deep. One that returns at once
    /// then costs its parent no suspension.
    bool await_ready() {
        if (handle_ && PromiseBase::direct_starts < 16) {
            ++PromiseBase::direct_starts;
            handle_.resume();
            --PromiseBase::direct_starts;
        }
        return promise().handle.done();
    }

    /// Links parent and child. It resumes nobody, so the stack does not grow with the chain.
    template <class Promise>
    void await_suspend(std::coroutine_handle<Promise> parent) {
        promise().parent = &parent.promise();
        // After direct starts a whole chain suspends in one go, the deepest task first.
        PromiseBase::child = PromiseBase::child ? PromiseBase::child : &promise();
        in_chain_ = true;
    }

    /// Gives the finished task's value, or passes its exception on.
    T await_resume() {
        in_chain_ = false;
        rethrow_if(std::exchange(PromiseBase::error, nullptr));
        return promise().take();
    }

    /// Runs the chain to its next command and gives that, or null once it has finished.
    EventLoopCommand* resume() {
        PromiseBase*& innermost = promise().innermost;
        while (innermost && !PromiseBase::command) {
            innermost->handle.resume();
            if (innermost->handle.done()) {
                innermost = innermost->parent;
            } else if (PromiseBase::child) {
                innermost = std::exchange(PromiseBase::child, nullptr);
            }
        }
        // The outermost task has no parent, so its exception goes to the loop.
        rethrow_if(std::exchange(PromiseBase::error, nullptr));
        return std::exchange(PromiseBase::command, nullptr);
    }

private:
    explicit Task(Handle handle) : handle_{handle} { handle.promise().handle = handle; }

    promise_type& promise() {
        if (!handle_) {
            throw std::logic_error{"This Task is empty: it was already awaited, or moved from."};
        }
        return handle_.promise();
    }

    Handle handle_;
    bool in_chain_ = false; // While it is awaited, the outermost task owns the frame.
};

/// Turns any task into a plain one, which is all that the loop runs. The value goes to `result`.
template <class T>
Task<> deliver(Task<T> task, Result<T>* result) {
    result->return_value(co_await task);
}

/// A plain task needs no wrapper. With no `co_` keyword in it, this is an ordinary function.
inline Task<> deliver(Task<> task, Result<void>* /*result*/) {
    return task;
}
