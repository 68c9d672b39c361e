#pragma once

#include "clock.hpp"
#include "descriptors.hpp"
#include "thread_pool.hpp"
#include "timers.hpp"
#include "transfer.hpp"
#include "turn.hpp"
#include "waiter.hpp"

#include <optional>
#include <stdexcept>

/// Resumes the coroutines that are handed to it, each when its time has come. It owns none of them.
class EventLoop {
public:
    /// Becomes the current loop of this thread.
    EventLoop() {
        if (current_) {
            throw std::logic_error{"run was called inside a task. Use co_await there."};
        }
        current_ = this;
    }
    EventLoop(const EventLoop&) = delete;
    EventLoop& operator=(const EventLoop&) = delete;
    ~EventLoop() { current_ = nullptr; }

    /// The loop that is running on this thread. This is how an awaiter finds it.
    static EventLoop& current() {
        if (!current_) {
            throw std::logic_error{"No event loop is running on this thread."};
        }
        return *current_;
    }

    /// Puts a suspended coroutine at the back of the ready queue.
    void wake(Waiter& waiter) { ready_.push_back(waiter); }

    /// Does the same once `delay` has passed.
    void wake_after(Duration delay, Sleeper& sleeper) {
        if (delay > 0s) {
            timers_.add(delay, sleeper);
        } else {
            timers_.wake_due(due_); // Their deadlines are earlier.
            due_.push_back(sleeper);
        }
    }

    /// Does the same once `descriptor` is ready for `event`, which is POLLIN or POLLOUT.
    void wake_when_ready(int descriptor, short event, Waiter& waiter) {
        descriptors_.add(descriptor, event, waiter);
    }

    /// Does the same once a worker has done the waiter's job.
    void wake_when_finished(JobWaiter& waiter) {
        if (!pool_) {
            pool_.emplace(); // A program that offloads nothing gets no threads.
        }
        pool_->add(waiter);
    }

    /// Wakes all the coroutines that wait for a descriptor, which is about to be closed.
    static void end_waits_on(int descriptor) {
        if (current_) {
            current_->descriptors_.remove(descriptor, current_->ready_);
        }
    }

    /// Wakes a whole list on the current loop. Outside `run` there is none, so it does nothing.
    static void wake_all(WaitList& waiters) {
        if (!waiters.empty()) {
            waiters.front().require_own_thread();
        }
        if (current_) {
            current_->ready_.take_all(waiters);
        }
    }

    /// Resumes one coroutine. If none is ready, it first blocks until one is.
    void give_turn() {
        while (this_pass_.empty()) {
            begin_pass();
        }
        Waiter& waiter = this_pass_.front();
        waiter.leave();
        Turn turn{waiter.runner};
        TransferGuard::resume(waiter.coroutine);
    }

private:
    // A pass serves only what is ready as it begins, so no busy task can keep the timers waiting.
    void begin_pass() {
        descriptors_.wait(time_to_wait(), ready_, doorbell());
        if (pool_) {
            pool_->wake_finished(ready_);
        }
        ready_.take_all(due_);
        timers_.wake_due(ready_);
        this_pass_.take_all(ready_);
    }

    Duration time_to_wait() {
        if (!ready_.empty() || !due_.empty()) {
            return 0s;
        }
        if (std::optional<Duration> nearest = timers_.time_to_nearest()) {
            return *nearest;
        }
        if (descriptors_.any_awaited() || doorbell()) {
            return Duration::max();
        }
        throw std::logic_error{"Deadlock: every task is waiting, and nothing is left to wake one."};
    }

    // The descriptor by which a finished job ends the wait, if any job is under way.
    std::optional<int> doorbell() const { return pool_ ? pool_->doorbell() : std::nullopt; }

    static inline thread_local EventLoop* current_ = nullptr;

    WaitList this_pass_;
    WaitList ready_;
    WaitList due_; // Zero sleeps, and the timers that were overdue as those began.
    Timers timers_;
    Descriptors descriptors_;
    std::optional<ThreadPool> pool_;
};
