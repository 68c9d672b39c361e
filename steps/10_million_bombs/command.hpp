#pragma once

#include <coroutine>
#include <memory>
#include <span>

class EventLoop;
struct Job;

/// A request from a coroutine to the loop. Awaiting it suspends the coroutine and sends it off.
class EventLoopCommand {
public:
    virtual ~EventLoopCommand() = default;

    /// Arranges for `loop` to wake `job` when the wait is over.
    virtual void submit(EventLoop& loop, Job& job) = 0;

    /// Undoes submit, because `job` is being cancelled.
    virtual void withdraw(EventLoop& loop, Job& job) = 0;

    /// The jobs that are cancelled along with the one that waits here.
    virtual std::span<const std::shared_ptr<Job>> dependents() const { return {}; }

    /// Never ready: only the loop can serve a command.
    bool await_ready() const { return false; }

    /// Leaves the command in the promise, where Task::resume picks it up.
    template <class Promise>
    void await_suspend(std::coroutine_handle<Promise> coroutine) {
        // The command lives in the suspended frame, so the pointer holds until the next resume.
        coroutine.promise().command = this;
    }

    /// The `co_await` has no value.
    void await_resume() const {}
};
