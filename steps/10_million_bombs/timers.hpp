#pragma once

#include "clock.hpp"

#include <algorithm>
#include <map>
#include <vector>

struct Job;

/// The jobs whose deadlines fall within the same 200 microseconds.
struct Bucket {
    std::vector<Job*> jobs; ///< In the order they fell asleep. Null where one has left.
    std::size_t holes = 0; ///< How many have left.
    TimePoint due; ///< The latest of the deadlines, so that no sleep ends early.
};

/// The sleeping jobs. The map grows with the span of time that they cover, not with their number.
class Timers {
    std::map<long long, Bucket> buckets_;

public:
    /// Where a job was put: its bucket, and its index in there.
    using Ticket = std::pair<std::map<long long, Bucket>::iterator, int>;

    /// Whether nobody sleeps.
    bool empty() const { return buckets_.empty(); }

    /// When the earliest bucket is due.
    TimePoint nearest() const { return empty() ? TimePoint::max() : buckets_.begin()->second.due; }

    /// When to wake the thread. Buckets wait for a later one, up to four stretches on, if that has
    /// nearly half of all the jobs that would then wake together.
    TimePoint alarm() const {
        TimePoint alarm = nearest();
        std::size_t waiting = 0;
        auto end = buckets_.lower_bound(alarm.time_since_epoch() / 200us + 5);
        for (auto next = buckets_.begin(); next != end; ++next) {
            waiting += next->second.jobs.size();
            alarm = 100 * next->second.jobs.size() >= 45 * waiting ? next->second.due : alarm;
        }
        return alarm;
    }

    /// Puts `job` at the back of its deadline's bucket.
    Ticket add(TimePoint deadline, Job& job) {
        auto bucket = buckets_.try_emplace(deadline.time_since_epoch() / 200us).first;
        bucket->second.due = std::max(bucket->second.due, deadline);
        bucket->second.jobs.push_back(&job);
        return {bucket, bucket->second.jobs.size() - 1};
    }

    /// Leaves a hole, since closing it would move the jobs behind it and spoil their tickets.
    void erase(Ticket ticket) {
        Bucket& bucket = ticket.first->second;
        bucket.jobs[ticket.second] = nullptr;
        if (++bucket.holes == bucket.jobs.size()) {
            buckets_.erase(ticket.first);
        }
    }

    /// Removes the earliest bucket and gives it.
    Bucket take_first() { return std::move(buckets_.extract(buckets_.begin()).mapped()); }
};
