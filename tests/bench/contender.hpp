// The work that every loop in the benchmark has to do. Each defines these functions its own way,
// and reports each unit of work to the meter.
#pragma once

#include <chrono>
#include <ctime>
#include <span>
#include <vector>

using Period = std::chrono::microseconds;
using Periods = std::span<const Period>;
using Lateness = std::vector<std::chrono::nanoseconds>;

/// Each of `tasks` tasks gives way to the others `turns` times.
void switch_tasks(int tasks, int turns);

/// Sets off one nested bomb for each period.
void tick_bombs(Periods periods, int ticks);

/// Awaits, one after another, children that return at once.
void await_children(int children);

/// Puts one task to sleep for each period, and cancels them all. Only the cancelling is measured,
/// up to the point where all are cleaned up and the loop has forgotten them.
void cancel_sleepers(Periods periods);

/// One sleeper for each period sleeps `times` times. Gives how late each sleep ended.
Lateness measure_lateness(Periods periods, int times);

/// Counts the work, and times a stretch of it.
struct Meter {
    long done = 0;
    long explosions = 0;
    bool cannot = false; ///< Set by a contender that has no way to do this work.
    long start_at = 0; ///< The stretch starts and stops by itself at these counts.
    long stop_at = 0;
    std::clock_t started = 0;
    std::clock_t stopped = 0;

    void start() { started = std::clock(); }
    void stop() { stopped = std::clock(); }

    void count() {
        if (++done == start_at) {
            start();
        } else if (done == stop_at) {
            stop();
        }
    }
};

inline Meter meter;

/// Counts the clean-up of a cancelled coroutine.
struct CountOnExit {
    ~CountOnExit() { meter.count(); }
};
