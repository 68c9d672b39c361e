#pragma once

#include "blocked_signals.hpp"
#include "doorbell.hpp"
#include "intrusive_list.hpp"
#include "waiter.hpp"
#include "worker.hpp"

#include <algorithm>
#include <list>
#include <memory>
#include <optional>

/// Stands in a list for a coroutine that waits for a job.
struct JobWaiter : Waiter {
    std::shared_ptr<Job> job; ///< Shared with the pool, since a job can outlast the frame.
};

/// A worker, and what the loop has to remember about its job.
struct Desk {
    /// Starts the worker.
    explicit Desk(const Doorbell& doorbell) : worker{doorbell} {}

    std::shared_ptr<Job> job; ///< Empty while the worker is free.
    WaitList waiting; ///< One coroutine, or none if that was destroyed.
    Worker worker; ///< Last, so the thread has ended before the job is destroyed.
};

/// The coroutines that wait for jobs, and the workers that do those. For the loop's thread alone.
class ThreadPool {
public:
    static constexpr int size = 4; ///< How many jobs can be under way at once.

    /// Starts the workers.
    ThreadPool() {
        BlockedSignals blocked; // So that a signal is never delivered to a worker.
        for (int count = 0; count < size; ++count) {
            desks_.emplace_back(doorbell_);
        }
    }

    /// Queues a coroutine. If it is destroyed before a worker is free, its job never starts.
    void add(JobWaiter& waiter) {
        queued_.push_back(waiter);
        hand_out_jobs();
    }

    /// The descriptor that the loop has to watch, or nothing if no job is under way.
    std::optional<int> doorbell() const {
        bool busy = std::ranges::any_of(desks_, [](auto& desk) { return desk.job != nullptr; });
        return busy ? std::optional{doorbell_.descriptor()} : std::nullopt;
    }

    /// Moves the coroutines whose jobs are finished to the back of `ready`.
    void wake_finished(WaitList& ready) {
        for (Desk& desk : desks_) {
            if (desk.job && desk.worker.is_idle()) {
                doorbell_.answer();
                ready.take_all(desk.waiting);
                desk.job = nullptr;
            }
        }
        hand_out_jobs();
    }

private:
    void hand_out_jobs() {
        for (Desk& desk : desks_) {
            if (!desk.job && !queued_.empty()) {
                desk.job = queued_.front().job;
                desk.waiting.push_back(queued_.front());
                desk.worker.start(*desk.job);
            }
        }
    }

    Doorbell doorbell_;
    IntrusiveList<JobWaiter> queued_;
    std::list<Desk> desks_;
};
