// The exercise adds the name: run_for
#include "tasks.hpp"

namespace checks {

Timeline limited_to(Duration limit) {
    return record([=] {
        int left = run_for(list_of(bang_the_bomb(2), nap(1h, "woke")), limit);
        say(std::to_string(left) + " unfinished");
    });
}

TEST_CASE("run_for stops before the first sleep that ends too late") {
    check_timeline(limited_to(1500ms), {{0s, "tick"}, {1s, "tick"}, {1s, "2 unfinished"}},
                   {.late = "There is no need to wait out the limit.",
                    .other = "Look at the nearest timeout before you wait for it."});
    check_timeline(limited_to(2s),
                   {{0s, "tick"}, {1s, "tick"}, {2s, "BOOM!"}, {2s, "1 unfinished"}});
    check_that(Witness::alive == 0, "The frame of an unfinished task was never destroyed.");
}

TEST_CASE("with time to spare run_for is run") {
    check_timeline(limited_to(2h),
                   {{0s, "tick"}, {1s, "tick"}, {2s, "BOOM!"}, {1h, "woke"}, {1h, "0 unfinished"}});
}

TEST_CASE("even with no time at all, every task gets its first turn") {
    check_timeline(limited_to(0s), {{0s, "tick"}, {0s, "2 unfinished"}});
    check_that(run_for({}, 1s) == 0, "With no tasks, none is left unfinished.");
}

TEST_CASE("a failure comes out of run_for") {
    check_timeline(record([] { run_for(list_of(nap(5s, "woke"), fail_at(1s, "wet fuse")), 9s); }),
                   {{1s, "error: wet fuse"}});
}

TEST_CASE("the limit is drawn, and falls between two sleeps") {
    Duration limit = 1ms * (3000 + Dice{seed()}.roll(60'000));
    check_timeline(record([&] {
                       int left =
                           run_for(list_of(nap(limit + 1ms, "late"), nap(limit, "in time")), limit);
                       say(std::to_string(left) + " unfinished");
                   }),
                   {{limit, "in time"}, {limit, "1 unfinished"}});
}

} // namespace checks
