// Asio at its fastest: one thread with no locking, a concrete executor, one timer for each bomb's
// whole life, and error codes in place of exceptions.
#include "contender.hpp"

#include <utility> // Asio 1.22 uses std::exchange and does not include this.

#include <asio.hpp>
#include <deque>

namespace {

using Clock = std::chrono::steady_clock;
using Executor = asio::io_context::executor_type;
using Plain = asio::awaitable<void, Executor>;
using Timer = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor>;
constexpr asio::use_awaitable_t<Executor> use_awaitable;

template <class Make>
void run_many(std::size_t count, Make make) {
    asio::io_context context{ASIO_CONCURRENCY_HINT_UNSAFE};
    for (std::size_t index = 0; index < count; ++index) {
        asio::co_spawn(context.get_executor(), make(context.get_executor(), index), asio::detached);
    }
    context.run();
}

Plain ticking(Executor executor, Period period, int ticks) {
    Timer timer{executor};
    for (int tick = 0; tick < ticks; ++tick) {
        meter.count();
        timer.expires_after(period);
        co_await timer.async_wait(use_awaitable);
    }
}

Plain bomb(Executor executor, Period period, int ticks) {
    co_await ticking(executor, period, ticks);
    ++meter.explosions;
}

Plain giving_way(Executor executor, int turns) {
    for (int turn = 0; turn < turns; ++turn) {
        co_await asio::post(executor, use_awaitable);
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

Plain sleeper(Executor executor, Period period, int times, Lateness* lateness) {
    Timer timer{executor};
    for (int time = 0; time < times; ++time) {
        Clock::time_point due = Clock::now() + period;
        timer.expires_after(period);
        co_await timer.async_wait(use_awaitable);
        lateness->push_back(Clock::now() - due);
    }
}

Plain doomed(Timer* timer) {
    CountOnExit count;
    asio::error_code cancelled;
    co_await timer->async_wait(asio::redirect_error(use_awaitable, cancelled));
}

Plain canceller(Executor executor, Periods periods) {
    std::deque<Timer> timers;
    for (Period period : periods) {
        asio::co_spawn(executor, doomed(&timers.emplace_back(executor, period)), asio::detached);
    }
    Timer pause{executor, std::chrono::milliseconds{1}};
    co_await pause.async_wait(use_awaitable);
    meter.start();
    for (Timer& timer : timers) {
        timer.cancel();
    }
    while (meter.done < std::ssize(timers)) {
        co_await asio::post(executor, use_awaitable);
    }
    meter.stop();
}

} // namespace

void switch_tasks(int tasks, int turns) {
    run_many(tasks, [&](Executor executor, std::size_t) { return giving_way(executor, turns); });
}

void tick_bombs(Periods periods, int ticks) {
    run_many(periods.size(), [&](Executor executor, std::size_t index) {
        return bomb(executor, periods[index], ticks);
    });
}

void await_children(int children) {
    run_many(1, [&](Executor, std::size_t) { return parent(children); });
}

void cancel_sleepers(Periods periods) {
    run_many(1, [&](Executor executor, std::size_t) { return canceller(executor, periods); });
}

Lateness measure_lateness(Periods periods, int times) {
    Lateness lateness;
    run_many(periods.size(), [&](Executor executor, std::size_t index) {
        return sleeper(executor, periods[index], times, &lateness);
    });
    return lateness;
}
