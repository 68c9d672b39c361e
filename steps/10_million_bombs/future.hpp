#pragma once

#include "event_loop.hpp"

/// The outcome of a spawned task, to be awaited once. Copies refer to the same task.
template <class T = void>
class Future : public EventLoopCommand {
public:
    /// Called by spawn.
    explicit Future(std::shared_ptr<JobOf<T>> job) : job_{std::move(job)} {}

    /// Whether the task has returned, failed or been cancelled.
    bool done() const { return !job_->task; }

    /// Stops the task and runs its destructors. Does nothing to a task that is done.
    /// A task that cancels itself, or the one that gathered it, goes on until it next suspends.
    void cancel() const {
        if (!done()) {
            // A destructor may destroy this very Future, so nothing follows the call.
            EventLoop::current->cancel(*job_);
        }
    }

    /// Does not wait if the outcome is there, or if another task is waiting for it already.
    bool await_ready() const { return !job_->task || job_->on_finish; }

    void submit(EventLoop& loop, Job& waiter) override {
        job_->on_finish = [&loop, &waiter] { loop.wake(waiter); };
    }

    void withdraw(EventLoop& /*loop*/, Job& /*waiter*/) override { job_->on_finish = nullptr; }

    /// Gives the task's value, or passes its exception on.
    T await_resume() {
        if (job_->task || std::exchange(job_->awaited, true)) {
            throw std::logic_error{"This Future was already awaited."};
        }
        if (job_->cancelled) {
            throw CancelledError{};
        }
        rethrow_if(std::exchange(job_->error, nullptr));
        return job_->take();
    }

private:
    std::shared_ptr<JobOf<T>> job_;
};

/// Starts `task` beside the calling one. Its first turn comes after the caller suspends.
template <class T>
Future<T> spawn(Task<T> task) {
    if (!EventLoop::current) {
        throw std::logic_error{"spawn needs a running loop. Call it inside a task."};
    }
    return Future<T>{EventLoop::current->start(std::move(task))};
}
