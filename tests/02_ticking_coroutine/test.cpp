#include "tasks.hpp"

namespace checks {

TEST_CASE("do_ticking ticks five times, and only once it is run" * see("Awaiting")) {
    check_timeline(record([] { Task never_run = do_ticking(); }), {},
                   {.other = "The call itself ticked. Is do_ticking a coroutine?"});
    check_timeline(timeline_of(do_ticking()),
                   {{0s, "tick"}, {0s, "tick"}, {0s, "tick"}, {0s, "tick"}, {0s, "tick"}});
}

TEST_CASE("the bomb ticks five times with no delay, then goes off" * of_the_program) {
    // clang-format off
    check_program(run_step(), {
        {0s, "tick"}, {0s, "tick"}, {0s, "tick"}, {0s, "tick"}, {0s, "tick"}, {0s, "BOOM!"},
    });
    // clang-format on
}

} // namespace checks
