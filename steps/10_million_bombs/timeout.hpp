#pragma once

#include "gather.hpp"
#include "sleep.hpp"

/// What with_timeout throws when time runs out.
struct TimeoutError : std::runtime_error {
    TimeoutError() : std::runtime_error{"The task ran out of time."} {}
};

/// Gives the outcome of `task` if it comes within `limit`. If not, cancels it and throws.
template <class T>
Task<T> with_timeout(Sleep::Length limit, Task<T> task) {
    auto alarm = [](Sleep::Length length) -> Task<> { co_await Sleep{length}; };
    std::vector<std::shared_ptr<Job>> jobs{EventLoop::current->start(alarm(limit))};
    std::shared_ptr<JobOf<T>> work = EventLoop::current->start(std::move(task));
    jobs.push_back(work);
    co_await Group{jobs, 1};
    if (work->cancelled) {
        throw TimeoutError{};
    }
    co_return work->take();
}
