#pragma once

#include "command.hpp"

#include <algorithm>
#include <chrono>

/// The command "resume me after this long".
class Sleep : public EventLoopCommand {
public:
    /// Takes any unit, rounding up so that no sleep ends early. A negative sleep is a zero one.
    template <class Rep, class Period>
    [[nodiscard]] explicit Sleep(std::chrono::duration<Rep, Period> duration)
        : duration_{std::chrono::ceil<Duration>(std::max(duration, duration.zero()))} {}

    Duration delay() const override { return duration_; }

private:
    Duration duration_;
};
