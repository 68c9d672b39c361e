// The exercise adds the name: Latch
#include "tasks.hpp"

namespace checks {

TEST_CASE("a latch opens at the last arrival, for all who wait") {
    Latch latch{2};
    auto arrive = [&] { latch.arrive(); };
    check_timeline(timeline_of(list_of(awaiting(&latch, "first"), awaiting(&latch, "second"),
                                       after(1s, arrive), after(2001ms, arrive))),
                   {{2001ms, "first"}, {2001ms, "second"}},
                   {.early = "The latch opened before the last arrival.",
                    .late = "The waiters were late. Do they poll?"});
}

TEST_CASE("a latch of zero is open, and an open one stays open") {
    Latch latch{0};
    check_timeline(timeline_of(awaiting(&latch, "went on")), {{0s, "went on"}},
                   {.other = "Nobody will arrive, so the constructor has to open it."});
    latch.arrive();
    check_timeline(timeline_of(awaiting(&latch, "went on")), {{0s, "went on"}});
}

} // namespace checks
