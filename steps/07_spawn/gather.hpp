#pragma once

#include "event_loop.hpp"

/// The command "resume me when all these jobs have finished".
class Group : public EventLoopCommand {
public:
    /// `members` have been started, and have yet to take a turn.
    explicit Group(std::vector<std::shared_ptr<Job>> members) : members_{std::move(members)} {}

    /// An empty group has nothing to wait for.
    bool await_ready() const { return members_.empty(); }

    void submit(EventLoop& loop, Job& waiter) override {
        for (const std::shared_ptr<Job>& member : members_) {
            member->on_finish = [this, &loop, &waiter, &job = *member] {
                first_error_ = first_error_ ? first_error_ : job.error;
                if (++finished_ == members_.size()) {
                    loop.wake(waiter);
                }
            };
        }
    }

    /// Passes on the error that came first. It stands for any later ones.
    void await_resume() const {
        for (const std::shared_ptr<Job>& member : members_) {
            member->error = nullptr;
        }
        rethrow_if(first_error_);
    }

private:
    std::vector<std::shared_ptr<Job>> members_;
    std::size_t finished_ = 0;
    std::exception_ptr first_error_;
};

/// Runs `tasks` side by side, and gives their values in the order of the tasks.
template <class T>
Task<std::conditional_t<std::is_void_v<T>, void, std::vector<T>>>
gather(std::vector<Task<T>> tasks) {
    std::vector<std::shared_ptr<Job>> jobs;
    for (Task<T>& task : tasks) {
        jobs.push_back(EventLoop::current->start(std::move(task)));
    }
    co_await Group{jobs};
    if constexpr (!std::is_void_v<T>) {
        std::vector<T> values;
        for (const std::shared_ptr<Job>& job : jobs) {
            values.push_back(static_cast<JobOf<T>&>(*job).take());
        }
        co_return values;
    }
}
