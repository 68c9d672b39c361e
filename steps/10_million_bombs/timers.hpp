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
    std::map<long long, Bucket> by_time_;
    // Saves searching the map. Stretches take these slots in turn, and share one every 3.3 seconds.
    static constexpr std::size_t slots = 16'384;
    std::vector<Bucket*> shortcuts_{slots, nullptr};

    static long long stretch(TimePoint time) { return time.time_since_epoch() / 200us; }

public:
    /// Where a job was put: its bucket, and its index in there.
    using Ticket = std::pair<Bucket*, int>;

    /// Whether nobody sleeps.
    bool empty() const { return by_time_.empty(); }

    /// When the earliest bucket is due.
    TimePoint nearest() const { return empty() ? TimePoint::max() : by_time_.begin()->second.due; }

    /// When to wake the thread. Buckets wait for a later one, up to four stretches on, if that has
    /// nearly half of all the jobs that would then wake together.
    TimePoint alarm() const {
        TimePoint alarm = nearest();
        std::size_t waiting = 0;
        auto end = by_time_.lower_bound(stretch(alarm) + 5);
        for (auto next = by_time_.begin(); next != end; ++next) {
            waiting += next->second.jobs.size();
            alarm = 100 * next->second.jobs.size() >= 45 * waiting ? next->second.due : alarm;
        }
        return alarm;
    }

    /// Puts `job` at the back of its deadline's bucket.
    Ticket add(TimePoint deadline, Job& job) {
        Bucket*& bucket = shortcuts_[stretch(deadline) % slots];
        if (!bucket || stretch(bucket->due) != stretch(deadline)) {
            bucket = &by_time_[stretch(deadline)];
        }
        bucket->due = std::max(bucket->due, deadline);
        bucket->jobs.push_back(&job);
        return {bucket, bucket->jobs.size() - 1};
    }

    /// Leaves a hole, since closing it would move the jobs behind it and spoil their tickets.
    void erase(Ticket ticket) {
        auto [bucket, index] = ticket;
        bucket->jobs[index] = nullptr;
        if (++bucket->holes == bucket->jobs.size()) {
            take(bucket->due);
        }
    }

    /// Removes the bucket that is due at this time, and gives it.
    Bucket take(TimePoint due) {
        shortcuts_[stretch(due) % slots] = nullptr;
        return std::move(by_time_.extract(stretch(due)).mapped());
    }
};
