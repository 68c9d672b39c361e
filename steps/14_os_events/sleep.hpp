#pragma once

#include "event_loop.hpp"

#include <algorithm>
#include <cmath>
#include <coroutine>
#include <stdexcept>

/// A length of time in floating point. A duration of any unit and size converts to it.
using AnyDuration = std::chrono::duration<double, std::nano>;

/// Rounds up, so that no sleep ends early. A negative length is zero, and a huge one never ends.
inline Duration to_delay(AnyDuration length) {
    if (std::isnan(length.count())) {
        throw std::invalid_argument{"The length of a sleep is not a number."};
    }
    if (length >= Duration::max()) {
        return Duration::max(); // 292 years.
    }
    return std::chrono::ceil<Duration>(std::max(length, AnyDuration::zero()));
}

/// One task's wait for a length of time.
class SleepAwaiter : public std::suspend_always {
public:
    /// Begins a wait of `duration`.
    explicit SleepAwaiter(Duration duration) : duration_{duration} {}

    /// Hands the coroutine to the loop.
    void await_suspend(std::coroutine_handle<> coroutine) {
        sleeper_.coroutine = coroutine;
        EventLoop::current().wake_after(duration_, sleeper_);
    }

private:
    Duration duration_;
    Sleeper sleeper_;
};

/// The awaitable "resume me after this long".
class Sleep {
public:
    /// Takes any unit, as in `Sleep{250ms}` or `Sleep{1.5s}`.
    [[nodiscard]] explicit Sleep(AnyDuration length) : duration_{to_delay(length)} {}

    /// Makes a new awaiter for each `co_await`, so that the waiter is in the frame that waits.
    SleepAwaiter operator co_await() const { return SleepAwaiter{duration_}; }

private:
    Duration duration_;
};
