#pragma once

#include "doorbell.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

/// Something for another thread to do.
struct Job {
    virtual ~Job() = default;
    /// Does it, and keeps the outcome in the job.
    virtual void work() noexcept = 0;
};

/// A thread that does one job at a time. It knows nothing of loops or coroutines.
class Worker {
public:
    /// Starts the thread, which will ring `doorbell` once after each job.
    explicit Worker(const Doorbell& doorbell) : doorbell_{doorbell} {}

    /// Waits for the job that is under way, since nothing can stop it, and ends the thread.
    ~Worker() {
        std::unique_lock lock{mutex_};
        stopping_ = true;
        lock.unlock();
        changed_.notify_one();
        thread_.join();
    }

    /// Gives an idle worker a job. Until it is idle again, no other thread may touch that job.
    void start(Job& job) {
        std::lock_guard lock{mutex_};
        job_ = &job;
        changed_.notify_one();
    }

    /// Whether the last job is finished. If so, the caller sees all that the job wrote.
    bool is_idle() {
        std::lock_guard lock{mutex_};
        return job_ == nullptr;
    }

private:
    void do_jobs() {
        std::unique_lock lock{mutex_};
        while (true) {
            changed_.wait(lock, [this] { return job_ || stopping_; });
            if (!job_) {
                return;
            }
            lock.unlock(); // Or is_idle would block the loop for as long as the job takes.
            job_->work();
            lock.lock();
            job_ = nullptr;
            doorbell_.ring(); // Under the lock, so a loop that finds us idle finds the byte.
        }
    }

    const Doorbell& doorbell_;
    std::mutex mutex_;
    std::condition_variable changed_;
    Job* job_ = nullptr;
    bool stopping_ = false;
    std::thread thread_{&Worker::do_jobs, this}; // Last, since it uses the others at once.
};
