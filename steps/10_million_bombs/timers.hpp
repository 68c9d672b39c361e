#pragma once

#include "clock.hpp"

#include <algorithm>
#include <map>
#include <vector>

struct Job;

/// The jobs whose deadlines fall within the same 400 microseconds.
struct Bucket {
    std::vector<Job*> jobs; ///< In the order they fell asleep. Null where one has left.
    long first = 0; ///< The first place that is not null.
    TimePoint due; ///< The latest of the deadlines, so that no sleep ends early.
};

/// The sleeping jobs. The map grows with the span of time that they cover, not with their number.
class Timers {
    std::map<long long, Bucket> buckets_;

public:
    /// Where a job was put: its bucket, and its index in there.
    using Ticket = std::pair<std::map<long long, Bucket>::iterator, std::size_t>;

    /// Whether nobody sleeps.
    bool empty() const { return buckets_.empty(); }

    /// When the earliest bucket is due.
    TimePoint nearest() const { return empty() ? TimePoint::max() : buckets_.begin()->second.due; }

    /// Puts `job` at the back of its deadline's bucket.
    Ticket add(TimePoint deadline, Job& job) {
        auto bucket = buckets_.try_emplace(deadline.time_since_epoch() / 400us).first;
        bucket->second.due = std::max(bucket->second.due, deadline);
        bucket->second.jobs.push_back(&job);
        return {bucket, bucket->second.jobs.size() - 1};
    }

    /// Leaves a hole, since closing it would move the jobs behind it and spoil their tickets.
    void erase(Ticket ticket) {
        auto& [jobs, first, due] = ticket.first->second;
        jobs[ticket.second] = nullptr;
        while (first < std::ssize(jobs) && !jobs[first]) {
            ++first;
        }
        if (first == std::ssize(jobs)) {
            buckets_.erase(ticket.first);
        }
    }

    /// The job that is `places` behind the first in the earliest bucket, or null.
    Job* peek(long places) const {
        const auto& [jobs, first, due] = buckets_.begin()->second;
        return first + places < std::ssize(jobs) ? jobs[first + places] : nullptr;
    }
};
