// The exercise adds the name: burn_fuse
#include "tasks.hpp"

namespace checks {

TEST_CASE("the stages burn in order") {
    check_timeline(timeline_of(burn_fuse(list_of(nap(2s, "hiss"), do_ticking(2), nap(1s, "fizz")))),
                   {{2s, "hiss"}, {2s, "tick"}, {3s, "tick"}, {5s, "fizz"}, {5s, "BOOM!"}});
    check_timeline(timeline_of(burn_fuse({})), {{0s, "BOOM!"}});
}

TEST_CASE("a stage that fails stops the fuse") {
    check_timeline(
        timeline_of(catching(burn_fuse(list_of(fail_on_second_turn(), nap(1s, "hiss"))))),
        {{0s, "caught wet fuse"}},
        {.other = "The exception of a stage has to leave burn_fuse, and end it."});
}

TEST_CASE("the fuse owns its stages") {
    Task fuse = burn_fuse(list_of(nap(1s, "hiss")));
    check_that(Witness::alive == 1,
               "The stages were destroyed as soon as the call returned. Take the "
               "vector by value, so that it lives in the frame.");
}

TEST_CASE("it is the loop that waits") {
    check_that_it_never_waits(burn_fuse(list_of(nap(1s, "hiss"))));
}

} // namespace checks
