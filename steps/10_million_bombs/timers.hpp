#pragma once

#include "clock.hpp"

#include <map>
#include <vector>

struct Job;

/// The jobs that are due within the same 200 microseconds.
struct Bucket {
    std::vector<Job*> jobs; ///< In the order they fell asleep. Null where one was removed.
    std::size_t removed = 0; ///< How many of them are null.
};

/// The sleeping jobs. The map grows with the span of time that they cover, not with their number.
class Timers {
    using Slot = std::chrono::duration<long long, std::ratio<200, 1'000'000>>;

    std::map<TimePoint, Bucket> buckets_;

public:
    /// Where a job was put: its bucket, and its index in there.
    using Ticket = std::pair<std::map<TimePoint, Bucket>::iterator, std::size_t>;

    /// Whether nobody sleeps.
    bool empty() const { return buckets_.empty(); }

    /// When the earliest bucket is due.
    TimePoint nearest() const { return empty() ? TimePoint::max() : buckets_.begin()->first; }

    /// Rounds the deadline up, so that no sleep ends early.
    Ticket add(TimePoint deadline, Job& job) {
        auto bucket = buckets_.try_emplace(std::chrono::ceil<Slot>(deadline)).first;
        bucket->second.jobs.push_back(&job);
        return {bucket, bucket->second.jobs.size() - 1};
    }

    /// Leaves a hole, since closing it would move the jobs behind it and spoil their tickets.
    void erase(Ticket ticket) {
        auto [bucket, index] = ticket;
        bucket->second.jobs[index] = nullptr;
        if (++bucket->second.removed == bucket->second.jobs.size()) {
            buckets_.erase(bucket);
        }
    }

    /// Takes out the jobs of the earliest bucket.
    std::vector<Job*> take_nearest() {
        std::vector<Job*> jobs = std::move(buckets_.extract(buckets_.begin()).mapped().jobs);
        std::erase(jobs, nullptr);
        return jobs;
    }
};
