// The exercise adds the name: tick_faster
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

TEST_CASE("a pause may be shorter than a millisecond") {
    check_timeline(timeline_of(tick_faster(3, 1ms)),
                   {{0s, "tick"}, {1ms, "tick"}, {1500us, "tick"}},
                   {.early = "Halve the Duration itself, which counts nanoseconds."});
}

TEST_CASE("with no ticks nothing is printed") {
    check_timeline(timeline_of(tick_faster(0, 1s)), {});
}

TEST_CASE("it is the loop that waits") {
    check_that_it_never_waits(tick_faster(2, 1s));
}

TEST_CASE("the number of ticks and the first pause are drawn") {
    Dice dice{seed()};
    int ticks = 5 + dice.roll(4);
    Duration pause = 128ms * (1 + dice.roll(100)); // It can be halved with nothing left over.
    Timeline expected;
    for (int tick = 0; tick < ticks; ++tick) {
        expected.push_back({(2 * pause) - (2 * pause / (1 << tick)), "tick"});
    }
    check_timeline(timeline_of(tick_faster(ticks, pause)), expected);
}

} // namespace checks
