#pragma once

#include "clock.hpp"

#include <map>

struct Job;

/// The sleeping jobs. Equal deadlines stay in the order they were added.
class Timers {
    std::multimap<TimePoint, Job*> by_time_;

public:
    /// Where a job was put.
    using Ticket = std::multimap<TimePoint, Job*>::iterator;

    /// Whether nobody sleeps.
    bool empty() const { return by_time_.empty(); }

    /// When the earliest sleeper is due.
    TimePoint nearest() const { return empty() ? TimePoint::max() : by_time_.begin()->first; }

    /// Files `job` under its deadline.
    Ticket add(TimePoint deadline, Job& job) {
        return by_time_.emplace(deadline, &job); // Behind any others with this deadline.
    }

    /// Takes a job out before it is due.
    void erase(Ticket ticket) {
        by_time_.erase(ticket); // All the other tickets stay valid.
    }

    /// Removes the earliest sleeper and gives it.
    Job& take_first() {
        return *by_time_.extract(by_time_.begin()).mapped(); // Its ticket is no longer valid.
    }
};
