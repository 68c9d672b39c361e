// Exercise 03b. Write `fast_forward(Task task, int speed)` in event_loop.hpp: a loop that runs any
// task `speed` times faster than run does. The task itself stays as it is.
#include "tasks.hpp"

namespace checks {

TEST_CASE("the loop decides what a Sleep means") {
    check_timeline(record([] { fast_forward(do_ticking(3), 10); }),
                   {{0s, "tick"}, {100ms, "tick"}, {200ms, "tick"}});
    check_timeline(record([] { fast_forward(nap(1min, "a minute later"), 4); }),
                   {{15s, "a minute later"}});
}

} // namespace checks
