#pragma once

#include "event_loop.hpp"

/// The command "resume me when enough of these jobs have finished, or one has failed".
/// It cancels the rest, so no member outlasts the wait.
class Group : public EventLoopCommand {
public:
    /// `members` have been started, and have yet to take a turn.
    Group(std::vector<std::shared_ptr<Job>> members, std::size_t enough)
        : members_{std::move(members)}, needed_{enough} {}

    /// An empty group has nothing to wait for.
    bool await_ready() const { return members_.empty(); }

    void submit(EventLoop& loop, Job& waiter) override {
        for (const std::shared_ptr<Job>& member : members_) {
            member->on_finish = [this, &loop, &waiter, &job = *member] {
                last_ = &job;
                if (job.error || --needed_ == 0) {
                    withdraw(loop, waiter);
                    for (const std::shared_ptr<Job>& other : members_) {
                        loop.cancel(*other);
                    }
                    loop.wake(waiter);
                }
            };
        }
    }

    void withdraw(EventLoop& /*loop*/, Job& /*waiter*/) override {
        for (const std::shared_ptr<Job>& member : members_) {
            member->on_finish = nullptr;
        }
    }

    std::span<const std::shared_ptr<Job>> dependents() const override { return members_; }

    /// Passes on the error that ended the wait, if one did.
    void await_resume() const { rethrow_if(last_ ? std::exchange(last_->error, {}) : nullptr); }

private:
    std::vector<std::shared_ptr<Job>> members_;
    std::size_t needed_; // How many more have to finish.
    Job* last_ = nullptr; // The member that finished most recently.
};

/// Runs `tasks` side by side, and gives their values in the order of the tasks.
template <class T>
Task<std::conditional_t<std::is_void_v<T>, void, std::vector<T>>>
gather(std::vector<Task<T>> tasks) {
    std::vector<std::shared_ptr<Job>> jobs;
    for (Task<T>& task : tasks) {
        jobs.push_back(EventLoop::current->start(std::move(task)));
    }
    co_await Group{jobs, jobs.size()};
    if constexpr (!std::is_void_v<T>) {
        std::vector<T> values;
        for (const std::shared_ptr<Job>& job : jobs) {
            values.push_back(static_cast<JobOf<T>&>(*job).take());
        }
        co_return values;
    }
}
