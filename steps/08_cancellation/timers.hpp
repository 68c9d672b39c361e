#pragma once

#include "clock.hpp"

#include <map>

struct Job;

/// The sleeping jobs. Equal deadlines stay in the order they were added.
class Timers {
    std::multimap<TimePoint, Job*> jobs_;

public:
    /// Where a job was put.
    using Ticket = std::multimap<TimePoint, Job*>::iterator;

    /// Whether nobody sleeps.
    bool empty() const { return jobs_.empty(); }

    /// When the earliest sleeper is due.
    TimePoint nearest() const { return empty() ? TimePoint::max() : jobs_.begin()->first; }

    /// Files `job` under its deadline.
    Ticket add(TimePoint deadline, Job& job) { return jobs_.emplace(deadline, &job); }

    /// Takes a job out before it is due.
    void erase(Ticket ticket) { jobs_.erase(ticket); }

    /// Removes the earliest sleeper and gives it.
    Job& take_first() { return *jobs_.extract(jobs_.begin()).mapped(); }
};
