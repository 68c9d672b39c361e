#pragma once

#include "clock.hpp"
#include "coroutine.hpp"
#include "timers.hpp"

#include <algorithm>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <utility>
#include <vector>

/// What awaiting a cancelled task throws.
struct CancelledError : std::runtime_error {
    CancelledError() : std::runtime_error{"The task was cancelled."} {}
};

/// The loop's record of one chain of tasks. It outlasts the frames, to keep the outcome.
struct Job {
    std::optional<Task<>> task; ///< The outermost task. Empty once the job has finished.
    std::exception_ptr error; ///< A failure that nobody has been told of yet.
    std::function<void()> on_finish; ///< Set by whoever waits for this job.
    bool awaited = false; ///< Whether a Future has handed out the outcome.
    bool cancelled = false; ///< Whether it was stopped before its end.
    bool busy = false; ///< Whether its frames are running, or being destroyed, right now.

    EventLoopCommand* command = nullptr; ///< What it waits for. Null once it has been woken.
    Timers::Ticket timer; ///< Its timer, while it sleeps.
    std::list<std::shared_ptr<Job>>::iterator place; ///< Where the loop keeps it.
};

/// A job with room for the value of its task.
template <class T>
struct JobOf : Job, Result<T> {};

/// Owns the unfinished jobs, and knows which can run now and which sleep until when.
class EventLoop {
public:
    /// The loop that is running on this thread, if there is one.
    static inline thread_local EventLoop* current = nullptr;

    EventLoop() {
        if (current) {
            throw std::logic_error{"run was called inside a task. Use co_await there."};
        }
        current = this;
    }

    /// Cancels the tasks that an error left unfinished, newest first.
    ~EventLoop() {
        while (!jobs_.empty()) {
            Job& job = *jobs_.back();
            cancel(job);
            jobs_.erase(job.place);
        }
        current = nullptr;
    }

    /// Makes a job of `task` and queues its first turn.
    template <class T>
    std::shared_ptr<JobOf<T>> start(Task<T> task) {
        auto job = std::make_shared<JobOf<T>>();
        job->task = deliver(std::move(task), job.get());
        job->place = jobs_.insert(jobs_.end(), job);
        wake(*job);
        return job;
    }

    /// Puts `job` at the back of the ready queue.
    void wake(Job& job) {
        job.command = nullptr;
        ready_.push_back(&job);
    }

    /// Wakes `job` once `delay` has passed, counted from this moment.
    void wake_after(Duration delay, Job& job) {
        job.timer = timers_.add(now() + delay, job); // Kept in case the job is cancelled.
    }

    /// Undoes wake_after.
    void forget_timer(Job& job) { timers_.erase(job.timer); }

    /// Wakes `job` once a read from `descriptor` would not block.
    void wake_when_readable(int descriptor, Job& job) { readers_[descriptor].push_back(&job); }

    /// Undoes wake_when_readable.
    void forget_reader(int descriptor, Job& job) { std::erase(readers_[descriptor], &job); }

    /// Destroys the frames of `target` and of the jobs that depend on it, innermost first.
    /// If one of them is running, all of that waits until it suspends.
    void cancel(Job& target) {
        std::vector<Job*> doomed = with_dependents({&target});
        if (std::ranges::any_of(doomed, &Job::busy)) {
            postponed_.push_back(&target);
            return;
        }
        // Stop all the waits first: the destructors below may do anything, even cancel again.
        for (Job* job : doomed) {
            job->busy = job->cancelled = true;
            if (job->command) {
                job->command->withdraw(*this, *job);
                wake(*job); // For a last, empty turn, in which the loop drops its record.
            }
        }
        for (; !doomed.empty(); doomed.pop_back()) {
            finish(*doomed.back());
        }
    }

    /// Runs until every job has finished, or until one fails that nobody can await.
    void run_all() {
        while (!ready_.empty() || !timers_.empty() || !readers_.empty()) {
            wait_for_events();
            while (!timers_.empty() && timers_.nearest() <= now()) {
                wake(timers_.take_first());
            }
            // Jobs woken during this pass wait for the next, so none can starve the timers.
            for (Job* job : std::exchange(ready_, {})) {
                take_turn(*job);
            }
            std::erase_if(readers_, [](const auto& entry) { return entry.second.empty(); });
            std::erase_if(failures_, [](const auto& job) { return !job->error; });
            if (std::ranges::any_of(failures_, [](auto& job) { return job.use_count() == 1; })) {
                rethrow_first_failure(); // Whoever might have awaited it is gone.
            }
        }
        rethrow_first_failure();
        if (!jobs_.empty()) {
            throw std::logic_error{"Deadlock: the remaining tasks wait only for each other."};
        }
    }

private:
    // Waits until there is something to do, and wakes the readers that can go on.
    void wait_for_events() {
        // With jobs ready to run, only look: they must not wait, nor may they starve the readers.
        Duration timeout = ready_.empty() ? timers_.nearest() - now() : 0s;
        if (readers_.empty()) {
            block_for(timeout); // Finer than poll, and no system call for zero.
            return;
        }
        std::vector<pollfd> descriptors;
        for (const auto& [descriptor, waiters] : readers_) {
            descriptors.push_back({.fd = descriptor, .events = POLLIN, .revents = 0});
        }
        poll_for(descriptors, timeout);
        for (const pollfd& entry : descriptors) {
            // The end of input and errors count too: the reader's own read will tell it which.
            if (entry.revents != 0) {
                for (Job* job : std::exchange(readers_[entry.fd], {})) {
                    wake(*job);
                }
            }
        }
    }

    void take_turn(Job& job) {
        if (job.task) {
            resume(job);
        }
        if (!job.task) {
            std::erase(postponed_, &job);
            jobs_.erase(job.place);
        }
        for (; !postponed_.empty(); postponed_.pop_front()) {
            cancel(*postponed_.front());
        }
    }

    void resume(Job& job) {
        try {
            job.busy = true;
            job.command = job.task->resume();
            if (job.command) {
                job.busy = false;
                job.command->submit(*this, job);
                return;
            }
        } catch (...) {
            job.error = std::current_exception();
            failures_.push_back(*job.place);
        }
        finish(job);
        if (job.error && job.place->use_count() == 2) { // In jobs_ and failures_, but no Future.
            rethrow_first_failure();
        }
    }

    static void finish(Job& job) {
        job.task.reset();
        job.busy = false;
        if (job.on_finish) {
            std::exchange(job.on_finish, nullptr)();
        }
    }

    // Lists unfinished jobs, each before its dependents. Groups nest to any depth, so no recursion.
    static std::vector<Job*> with_dependents(std::vector<Job*> jobs) {
        for (std::size_t index = 0; index < jobs.size(); ++index) {
            if (EventLoopCommand* command = jobs[index]->command) {
                for (const std::shared_ptr<Job>& dependent : command->dependents()) {
                    jobs.push_back(dependent.get());
                }
            }
        }
        std::erase_if(jobs, [](Job* job) { return !job->task && !job->busy; });
        return jobs;
    }

    void rethrow_first_failure() {
        for (const std::shared_ptr<Job>& job : failures_) {
            rethrow_if(job->error);
        }
    }

    std::list<std::shared_ptr<Job>> jobs_;
    std::vector<Job*> ready_;
    Timers timers_;
    std::map<int, std::vector<Job*>> readers_; // By descriptor.
    std::vector<std::shared_ptr<Job>> failures_; // Oldest first.
    std::list<Job*> postponed_; // To be cancelled as soon as this turn is over.
};

/// Runs `task`, and everything that it spawns, to the end. Gives its result.
template <class T>
T run(Task<T> task) {
    Result<T> result;
    EventLoop loop;
    loop.start(deliver(std::move(task), &result));
    loop.run_all();
    return result.take();
}
