// libuv at its fastest: callbacks with no coroutines, repeating timers, and all of them in one
// array.
#include "contender.hpp"

#include <algorithm>
#include <utility>
#include <uv.h>

namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

struct Bomb {
    uv_timer_t timer{};
    int ticks_left = 0;
    Clock::time_point due;
};

// A loop, with one timer for each period.
struct Timers {
    uv_loop_t loop{};
    std::vector<Bomb> bombs;

    Timers(Periods periods, int ticks, uv_timer_cb callback) : bombs(periods.size()) {
        uv_loop_init(&loop);
        for (std::size_t index = 0; Bomb & bomb : bombs) {
            auto period = periods[index++] / 1ms;
            uv_timer_init(&loop, &bomb.timer);
            uv_timer_start(&bomb.timer, callback, period, period);
            bomb.timer.data = &bomb;
            bomb.ticks_left = ticks;
            callback(&bomb.timer); // A bomb's first tick comes before its first sleep.
        }
    }

    void run() {
        uv_run(&loop, UV_RUN_DEFAULT);
        uv_loop_close(&loop);
    }
};

void tick(uv_timer_t* timer) {
    if (static_cast<Bomb*>(timer->data)->ticks_left-- > 0) {
        meter.count();
    } else {
        ++meter.explosions;
        uv_close(reinterpret_cast<uv_handle_t*>(timer), nullptr);
    }
}

Lateness lateness;

void note_lateness(uv_timer_t* timer) {
    Bomb& bomb = *static_cast<Bomb*>(timer->data);
    Clock::time_point now = Clock::now();
    if (bomb.due != Clock::time_point{}) {
        lateness.push_back(now - bomb.due);
    }
    bomb.due = now + std::chrono::milliseconds{uv_timer_get_repeat(timer)};
    tick(timer);
}

} // namespace

void switch_tasks(int /*tasks*/, int /*turns*/) {
    meter.cannot = true;
}

void tick_bombs(Periods periods, int ticks) {
    Timers{periods, ticks, tick}.run();
}

void await_children(int /*children*/) {
    meter.cannot = true;
}

void cancel_sleepers(Periods periods) {
    Timers timers{periods, 0, [](uv_timer_t*) {}};
    meter.start();
    for (Bomb& bomb : timers.bombs) {
        uv_close(reinterpret_cast<uv_handle_t*>(&bomb.timer), [](uv_handle_t*) { meter.count(); });
    }
    timers.run();
    meter.stop();
}

Lateness measure_lateness(Periods periods, int times) {
    meter.cannot = std::ranges::any_of(periods, [](Period period) { return period % 1ms != 0s; });
    if (!meter.cannot) {
        Timers{periods, times, note_lateness}.run();
    }
    return std::exchange(lateness, {});
}
