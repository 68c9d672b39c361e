// The course's loop. Compiled once for each step that is measured.
#include "contender.hpp"

#include "event_loop.hpp"
#include "sleep.hpp"
#if STEP >= 7
#include "future.hpp"
#endif

namespace {

using Clock = std::chrono::steady_clock;

#if STEP == 5
using Plain = Task;

template <class Make>
void run_many(std::size_t count, Make make) {
    std::vector<Task> tasks;
    tasks.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        tasks.push_back(make(index));
    }
    run(std::move(tasks));
}
#else
using Plain = Task<>;

template <class Make>
Plain spawn_many(std::size_t count, Make make) {
    for (std::size_t index = 0; index < count; ++index) {
        spawn(make(index));
    }
    co_return;
}

template <class Make>
void run_many(std::size_t count, Make make) {
    run(spawn_many(count, make));
}
#endif

Plain ticking(Period period, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        meter.count();
        co_await Sleep{period};
    }
}

Plain bomb(Period period, int ticks) {
    co_await ticking(period, ticks);
    ++meter.explosions;
}

Plain giving_way(int turns) {
    for (int turn = 0; turn < turns; ++turn) {
        co_await Sleep{0s};
        meter.count();
    }
}

Plain child() {
    meter.count();
    co_return;
}

Plain parent(int children) {
    for (int index = 0; index < children; ++index) {
        co_await child();
    }
}

Plain sleeper(Period period, int times, Lateness* lateness) {
    for (int time = 0; time < times; ++time) {
        Clock::time_point due = Clock::now() + period;
        co_await Sleep{period};
        lateness->push_back(Clock::now() - due);
    }
}

#if STEP >= 8
Plain doomed(Period period) {
    CountOnExit count;
    co_await Sleep{period};
}

Plain canceller(Periods periods) {
    std::vector<Future<>> futures;
    futures.reserve(periods.size());
    for (Period period : periods) {
        futures.push_back(spawn(doomed(period)));
    }
    co_await Sleep{1ms};
    meter.start();
    for (const Future<>& future : futures) {
        future.cancel();
    }
    co_await Sleep{0s};
    meter.stop();
}
#endif

} // namespace

void switch_tasks(int tasks, int turns) {
    run_many(tasks, [&](std::size_t) { return giving_way(turns); });
}

void tick_bombs(Periods periods, int ticks) {
    run_many(periods.size(), [&](std::size_t index) { return bomb(periods[index], ticks); });
}

void await_children(int children) {
    run(parent(children));
}

void cancel_sleepers([[maybe_unused]] Periods periods) {
#if STEP >= 8
    run(canceller(periods));
#else
    meter.cannot = true;
#endif
}

Lateness measure_lateness(Periods periods, int times) {
    Lateness lateness;
    run_many(periods.size(),
             [&](std::size_t index) { return sleeper(periods[index], times, &lateness); });
    return lateness;
}
