#pragma once

#include "clock.hpp"

#include <algorithm>
#include <coroutine>
#include <deque>
#include <map>
#include <optional>

/// The sleeping coroutines, by deadline. Equal deadlines keep the order in which they came.
class Timers {
public:
    /// Files a coroutine under the moment that is `delay` from now.
    void add(Duration delay, std::coroutine_handle<> sleeper) {
        TimePoint start = now();
        TimePoint deadline = start + std::min(delay, TimePoint::max() - start); // No overflow.
        sleepers_.emplace(deadline, sleeper);
    }

    /// The time left until the nearest deadline, or nothing if there are no sleepers.
    std::optional<Duration> time_to_nearest() {
        if (sleepers_.empty()) {
            return std::nullopt;
        }
        return sleepers_.begin()->first - now();
    }

    /// Moves the sleepers whose deadlines have come to the back of `ready`, earliest first.
    void wake_due(std::deque<std::coroutine_handle<>>& ready) {
        TimePoint present = now();
        while (!sleepers_.empty() && sleepers_.begin()->first <= present) {
            ready.push_back(sleepers_.begin()->second);
            sleepers_.erase(sleepers_.begin());
        }
    }

private:
    std::multimap<TimePoint, std::coroutine_handle<>> sleepers_;
};
