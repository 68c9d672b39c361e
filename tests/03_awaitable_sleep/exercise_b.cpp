// The exercise adds the name: fast_forward
#include "tasks.hpp"

namespace checks {

TEST_CASE("the loop decides what a Sleep means") {
    check_timeline(record([] { fast_forward(do_ticking(3), 10); }),
                   {{0s, "tick"}, {100ms, "tick"}, {200ms, "tick"}});
    check_timeline(record([] { fast_forward(nap(1min, "a minute later"), 4); }),
                   {{15s, "a minute later"}});
}

TEST_CASE("a short sleep is divided too") {
    check_timeline(record([] { fast_forward(nap(1ms, "awake"), 8); }), {{125us, "awake"}},
                   {.early = "Divide the Duration itself, which counts nanoseconds."});
}

TEST_CASE("run keeps its own speed") {
    check_timeline(record([] {
                       fast_forward(nap(1s, "fast"), 2);
                       run(nap(1s, "normal"));
                   }),
                   {{500ms, "fast"}, {1500ms, "normal"}},
                   {.early = "The speed outlasted the call of fast_forward."});
}

TEST_CASE("the speed and the length of the sleep are drawn") {
    Dice dice{seed()};
    int speed = 11 + dice.roll(100);
    Duration waited = 1ms * (1 + dice.roll(5000));
    check_timeline(record([&] { fast_forward(nap(waited * speed, "awake"), speed); }),
                   {{waited, "awake"}});
}

} // namespace checks
