#pragma once

#include "clock.hpp"
#include "coroutine.hpp"

#include <functional>
#include <list>
#include <map>
#include <memory>
#include <utility>
#include <vector>

/// The loop's record of one chain of tasks. It outlasts the frames, to keep the outcome.
struct Job {
    std::optional<Task<>> task; ///< The outermost task. Empty once the job has finished.
    std::exception_ptr error; ///< A failure that nobody has been told of yet.
    std::function<void()> on_finish; ///< Set by whoever waits for this job.
    bool awaited = false; ///< Whether a Future has handed out the outcome.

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

    /// Destroys the tasks that an error left unfinished, newest first.
    ~EventLoop() {
        for (; !jobs_.empty(); jobs_.pop_back()) {
            jobs_.back()->task.reset();
            jobs_.back()->error = std::make_exception_ptr(std::logic_error{"Its run is over."});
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
    void wake(Job& job) { ready_.push_back(&job); }

    /// Wakes `job` once `delay` has passed, counted from this moment.
    void wake_after(Duration delay, Job& job) { timers_.emplace(now() + delay, &job); }

    /// Runs until every job has finished, or until one fails that nobody can await.
    void run_all() {
        while (!ready_.empty() || !timers_.empty()) {
            block_for(ready_.empty() ? timers_.begin()->first - now() : 0s);
            while (!timers_.empty() && timers_.begin()->first <= now()) {
                wake(*timers_.extract(timers_.begin()).mapped());
            }
            // Jobs woken during this pass wait for the next, so none can starve the timers.
            for (Job* job : std::exchange(ready_, {})) {
                take_turn(*job);
            }
            std::erase_if(failures_, [](const auto& job) { return !job->error; });
        }
        rethrow_first_failure();
        if (!jobs_.empty()) {
            throw std::logic_error{"Deadlock: the remaining tasks wait only for each other."};
        }
    }

private:
    void take_turn(Job& job) {
        try {
            if (EventLoopCommand* command = job.task->resume()) {
                command->submit(*this, job);
                return;
            }
        } catch (...) {
            job.error = std::current_exception();
            failures_.push_back(*job.place);
            if (job.place->use_count() == 2) { // Held by jobs_ and failures_, and by no Future.
                rethrow_first_failure();
            }
        }
        job.task.reset();
        if (job.on_finish) {
            job.on_finish();
        }
        jobs_.erase(job.place);
    }

    void rethrow_first_failure() {
        for (const std::shared_ptr<Job>& job : failures_) {
            rethrow_if(job->error);
        }
    }

    std::list<std::shared_ptr<Job>> jobs_;
    std::vector<Job*> ready_;
    std::multimap<TimePoint, Job*> timers_; // Equal deadlines stay in the order they were added.
    std::vector<std::shared_ptr<Job>> failures_; // Oldest first.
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
