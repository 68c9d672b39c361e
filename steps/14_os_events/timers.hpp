#pragma once

#include "clock.hpp"
#include "waiter.hpp"

#include <algorithm>
#include <map>
#include <optional>

/// A waiter with a deadline. It takes itself out of the timers when it is destroyed.
class Sleeper : public Waiter {
public:
    ~Sleeper() { leave_timers(); }

private:
    friend class Timers;
    using Map = std::multimap<TimePoint, Sleeper*>;

    void leave_timers() {
        if (map_) {
            map_->erase(entry_);
            map_ = nullptr;
        }
    }

    Map* map_ = nullptr;
    Map::iterator entry_;
};

/// The sleeping coroutines, by deadline. Equal deadlines keep the order in which they came.
class Timers {
public:
    /// A sleeper that is destroyed after the loop then has no map to leave.
    ~Timers() {
        while (!sleepers_.empty()) {
            sleepers_.begin()->second->leave_timers();
        }
    }

    /// Files a coroutine under the moment that is `delay` from now.
    void add(Duration delay, Sleeper& sleeper) {
        TimePoint start = now();
        TimePoint deadline = start + std::min(delay, TimePoint::max() - start); // No overflow.
        sleeper.entry_ = sleepers_.emplace(deadline, &sleeper);
        sleeper.map_ = &sleepers_;
    }

    /// The time left until the nearest deadline, or nothing if there are no sleepers.
    std::optional<Duration> time_to_nearest() {
        if (sleepers_.empty()) {
            return std::nullopt;
        }
        return sleepers_.begin()->first - now();
    }

    /// Moves the sleepers whose deadlines have come to the back of `ready`, earliest first.
    void wake_due(WaitList& ready) {
        TimePoint present = now();
        while (!sleepers_.empty() && sleepers_.begin()->first <= present) {
            Sleeper& sleeper = *sleepers_.begin()->second;
            sleeper.leave_timers();
            ready.push_back(sleeper);
        }
    }

private:
    Sleeper::Map sleepers_;
};
