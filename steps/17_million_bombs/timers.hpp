#pragma once

#include "bucket.hpp"
#include "clock.hpp"
#include "waiter.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>

/// A waiter with a deadline. It takes itself out of the timers when it is destroyed.
class Sleeper : public Waiter {
public:
    ~Sleeper() {
        if (map_) {
            entry_->second.remove(*this);
            if (entry_->second.empty()) {
                map_->erase(entry_);
            }
        }
    }

private:
    friend class Timers;
    friend class Bucket<Sleeper>;
    using Map = std::map<std::int64_t, Bucket<Sleeper>>; // By the millisecond of the deadline.

    Map* map_ = nullptr;
    Map::iterator entry_;
    std::size_t index_ = 0; // In the bucket.
};

/// The sleeping coroutines, by deadline. Equal deadlines keep the order in which they came.
class Timers {
public:
    /// A sleeper that is destroyed after the loop then has no map to leave.
    ~Timers() {
        WaitList never_resumed;
        wake_until(TimePoint::max(), never_resumed);
    }

    /// Files a coroutine under the moment that is `delay` from now.
    void add(Duration delay, Sleeper& sleeper) {
        TimePoint start = now();
        TimePoint deadline = start + std::min(delay, TimePoint::max() - start); // No overflow.
        sleeper.entry_ = buckets_.try_emplace(deadline.time_since_epoch() / 1ms).first;
        sleeper.entry_->second.add(deadline, sleeper);
        sleeper.map_ = &buckets_;
    }

    /// The time for which the loop may block, or nothing if there are no sleepers.
    std::optional<Duration> time_to_nearest() {
        if (buckets_.empty()) {
            return std::nullopt;
        }
        return nearest().earliest() - now();
    }

    /// Moves the sleepers whose deadlines have come to the back of `ready`, earliest first.
    void wake_due(WaitList& ready) {
        if (!buckets_.empty()) { // With no sleepers, the clock need not be read.
            wake_until(now(), ready);
        }
    }

private:
    Bucket<Sleeper>& nearest() { return buckets_.begin()->second; }

    void wake_until(TimePoint moment, WaitList& ready) {
        while (!buckets_.empty() && nearest().earliest() <= moment) {
            nearest().take_due(moment, [&ready](Sleeper& sleeper) {
                sleeper.map_ = nullptr;
                ready.push_back(sleeper);
            });
            if (nearest().empty()) {
                buckets_.erase(buckets_.begin());
            }
        }
    }

    Sleeper::Map buckets_;
};
