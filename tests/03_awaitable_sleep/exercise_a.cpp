// Exercise 03a. Write `tick_faster(int amount_of_ticks, Duration pause)` in bomb.hpp: a Task that
// prints "tick" and sleeps, as do_ticking does. The first sleep lasts `pause`, and each later one
// half as long as the one before.
#include "tasks.hpp"

namespace checks {

TEST_CASE("each pause is half of the one before") {
    check_timeline(timeline_of(tick_faster(4, 2s)),
                   {{0s, "tick"}, {2s, "tick"}, {3s, "tick"}, {3500ms, "tick"}});
    check_timeline(record([] {
                       run(tick_faster(2, 100ms));
                       say("BOOM!");
                   }),
                   {{0s, "tick"}, {100ms, "tick"}, {150ms, "BOOM!"}});
}

} // namespace checks
