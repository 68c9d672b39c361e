#pragma once

#include "event_loop.hpp"

#include <algorithm>

/// The command "resume me after this long".
class Sleep : public EventLoopCommand {
public:
    /// A duration of any unit and size converts to this one without overflow.
    using Length = std::chrono::duration<double, std::nano>;

    /// Rounds up, so that no sleep ends early. A negative sleep is a zero one. Anything beyond a
    /// century means "never", and is cut to that so that no deadline overflows.
    [[nodiscard]] explicit Sleep(Length length)
        : duration_{std::chrono::ceil<Duration>(
              std::clamp<Length>(length, 0s, std::chrono::years{100}))} {}

    void submit(EventLoop& loop, Job& job) override { loop.wake_after(duration_, job); }
    void withdraw(EventLoop& loop, Job& job) override { loop.forget_timer(job); }

private:
    Duration duration_;
};
