// The exercise adds the name: Latch
#include "tasks.hpp"

namespace checks {

TEST_CASE("a latch opens at the last arrival, for all the waiting tasks") {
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
    check_timeline(timeline_of(awaiting(&latch, "open")), {{0s, "open"}},
                   {.other = "arrive need never be called, so the constructor has to open it."});
    latch.arrive();
    check_timeline(timeline_of(awaiting(&latch, "open")), {{0s, "open"}});
}

Task<> arrive_each_second(Latch* latch, int times) {
    for (int arrival = 0; arrival < times; ++arrival) {
        co_await Sleep{1s};
        latch->arrive();
    }
}

TEST_CASE("a latch can take any number of arrivals") {
    int arrivals = 3 + Dice{seed()}.roll(50);
    Latch latch{arrivals};
    check_timeline(
        timeline_of(list_of(awaiting(&latch, "open"), arrive_each_second(&latch, arrivals + 2))),
        {{arrivals * 1s, "open"}}, {.early = "Does the latch count the arrivals?"});
}

} // namespace checks
