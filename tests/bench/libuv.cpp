// libuv at its fastest: callbacks with no coroutines, repeating timers, and all of them in one
// array.
#include "contender.hpp"

#include <uv.h>

namespace {

struct Bomb {
    uv_timer_t timer{};
    int ticks_left = 0;
};

struct Heartbeat {
    uv_timer_t timer{};
    Clock::time_point due = Clock::now() + heartbeat_period;
};

// The timer's data points to its owner, for the callback to find.
template <class Owner>
void start(Owner& owner, Period period, uv_timer_cb callback) {
    uv_timer_init(uv_default_loop(), &owner.timer);
    uv_timer_start(&owner.timer, callback, period.count(), period.count());
    owner.timer.data = &owner;
}

void close(uv_timer_t* timer, uv_close_cb callback = nullptr) {
    uv_close(reinterpret_cast<uv_handle_t*>(timer), callback);
}

void tick(uv_timer_t* timer) {
    if (static_cast<Bomb*>(timer->data)->ticks_left-- > 0) {
        meter.count();
    } else {
        --meter.bombs_left;
        close(timer);
    }
}

void beat(uv_timer_t* timer) {
    Clock::time_point& due = static_cast<Heartbeat*>(timer->data)->due;
    meter.lateness.push_back(Clock::now() - due);
    due = Clock::now() + heartbeat_period;
    if (meter.bombs_left == 0) {
        close(timer);
    }
}

void start_timeout() {
    static Bomb limit;
    start(limit, timeout, tick);
    uv_unref(reinterpret_cast<uv_handle_t*>(&limit.timer)); // The loop may end while it is running.
}

} // namespace

void tick_bombs(Periods periods, int ticks, bool coarse) {
    if (!coarse) {
        throw CannotDo{}; // Its clock counts in whole milliseconds.
    }
    start_timeout();
    std::vector<Bomb> bombs(periods.size());
    for (std::size_t index = 0; index < bombs.size(); ++index) {
        bombs[index].ticks_left = ticks;
        start(bombs[index], periods[index], tick);
        tick(&bombs[index].timer); // A bomb's first tick comes before its first sleep.
    }
    Heartbeat heartbeat;
    start(heartbeat, heartbeat_period, beat);
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
}

void cancel_sleepers(Periods periods) {
    start_timeout();
    std::vector<Bomb> bombs(periods.size());
    for (std::size_t index = 0; index < bombs.size(); ++index) {
        start(bombs[index], periods[index], tick);
    }
    meter.set_up_ended = std::clock();
    for (Bomb& bomb : bombs) {
        close(&bomb.timer, [](uv_handle_t*) { meter.count(); });
    }
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
}

// The rest is work for tasks, which libuv does not have.

void switch_tasks(int /*tasks*/, int /*turns*/, bool /*under_timeout*/) {
    throw CannotDo{};
}

void await_children(int /*children*/) {
    throw CannotDo{};
}

void pass_values(int /*values*/, bool /*try_first*/) {
    throw CannotDo{};
}

void echo(const Network& /*network*/, int /*rounds*/, bool /*timed*/) {
    throw CannotDo{};
}
