// Exercise 10b. Trade punctuality for fewer wake-ups. Write `sleep_roughly(Duration length,
// Duration slack)`, which gives something to await. The sleep lasts at least `length` and at most
// `length + slack`, and sleepers with the same slack wake together wherever they can.
#include "tasks.hpp"

#include <set>

namespace checks {

Task<> rough_sleeper(Duration start, Duration length, Duration slack,
                     std::vector<TimePoint>* wakings) {
    block_for(start);
    TimePoint due = now() + length;
    co_await sleep_roughly(length, slack);
    wakings->push_back(now());
    if (now() < due || now() > due + slack) {
        say("a sleep was " + std::to_string((now() - due) / 1us) + " microseconds off");
    }
}

TEST_CASE("two hundred sleepers within a second share a few wake-ups") {
    for (Duration slack : {50ms, 250ms}) {
        Dice dice{7};
        std::vector<TimePoint> wakings;
        std::vector<Task<>> sleepers;
        while (sleepers.size() < 200) {
            sleepers.push_back(rough_sleeper(10us, 10ms + 1ms * dice.roll(980), slack, &wakings));
        }
        check_timeline(
            record([&] {
                run_together(std::move(sleepers));
                auto moments = std::ssize(std::set<TimePoint>{wakings.begin(), wakings.end()});
                say(moments <= 1s / slack + 1 ? "few wake-ups"
                                              : std::to_string(moments) + " wake-ups");
            }),
            {{1s, "few wake-ups"}},
            {.other =
                 "Round the deadline, not the length: the sleepers start at different times."});
    }
}

} // namespace checks
