// The exercise adds the name: sleep_coarsely
#include "tasks.hpp"

namespace checks {

inline Task<> doze(Duration start, Duration length, Duration grain) {
    co_await Sleep{start};
    co_await sleep_coarsely(length, grain);
    say("awake");
}

TEST_CASE("sleepers that start at different moments wake together") {
    constexpr const char* rounding =
        "It is the deadline that has to be rounded up, not the length.";
    check_timeline(timeline_of(list_of(doze(0s, 300ms, 1s), doze(250ms, 100ms, 1s),
                                       doze(900ms, 101ms, 1s), doze(10ms, 1s, 250ms))),
                   {{1s, "awake"}, {1s, "awake"}, {1250ms, "awake"}, {2s, "awake"}},
                   {.early = rounding, .late = rounding});
}

inline Task<> doze_at_random(Dice* dice) {
    for (int round = 0; round < 20; ++round) {
        Duration length = dice->roll(5000) * 1us;
        Duration grain = (1 + dice->roll(2000)) * 1us;
        TimePoint due = now() + length;
        co_await sleep_coarsely(length, grain);
        check_that(now() >= due && now() < due + grain && now().time_since_epoch() % grain == 0ns,
                   "A sleep of " + std::to_string(length / 1us) + " us with a grain of " +
                       std::to_string(grain / 1us) +
                       " us did not end at the first multiple that is not too early.");
    }
}

TEST_CASE("any length and any grain work") {
    Dice dice{seed()};
    run(doze_at_random(&dice));
}

TEST_CASE("a deadline that is a multiple of the grain stays as it is") {
    check_timeline(timeline_of(doze(500ms, 1500ms, 1s)), {{2s, "awake"}},
                   {.late = "The sleep has to end at the first multiple that is not too early."});
}

TEST_CASE("a negative length is zero, and an enormous one is never") {
    check_timeline(timeline_of(doze(1500ms, -1h, 1s)), {{2s, "awake"}});
    check_timeline(timeline_of(limited_to(5s, doze(0s, Duration::max(), 1s))), {{5s, "timed out"}});
    check_timeline(timeline_of(limited_to(5s, doze(0s, Duration::max() - 1ns, 7s))),
                   {{5s, "timed out"}});
}

TEST_CASE("a grain has to be positive") {
    for (Duration grain : {0s, -1s}) {
        check_that(is_misuse([&] { run(doze(0s, 1s, grain)); }),
                   "A grain that is not positive has to be a std::invalid_argument.");
    }
}

} // namespace checks
