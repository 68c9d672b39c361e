// The exercise adds the name: bang_every
#include "tasks.hpp"

namespace checks {

TEST_CASE("bombs keep their own periods side by side") {
    check_timeline(
        timeline_of(list_of(bang_every(3s, 2, "slow"), bang_every(2s, 2, "quick"))),
        {{0s, "slow"}, {0s, "quick"}, {2s, "quick"}, {3s, "slow"}, {4s, "BOOM!"}, {6s, "BOOM!"}});
    check_timeline(timeline_of(list_of(bang_every(250ms, 3, "pip"))),
                   {{0s, "pip"}, {250ms, "pip"}, {500ms, "pip"}, {750ms, "BOOM!"}});
}

TEST_CASE("a bomb keeps its own copy of its sound and its period") {
    Duration period = 1s;
    std::string sound = "pip";
    Task bomb = bang_every(period, 1, sound);
    period = 9s;
    sound.assign("pop");
    constexpr const char* refers = "The caller changed its variable after the call, and the bomb "
                                   "saw that. A reference or view parameter dangles once its "
                                   "object is destroyed: take it by value.";
    check_timeline(timeline_of(std::move(bomb)), {{0s, "pip"}, {1s, "BOOM!"}},
                   {.late = refers, .other = refers});
}

TEST_CASE("with no ticks it goes off at once") {
    check_timeline(timeline_of(bang_every(1s, 0, "pip")), {{0s, "BOOM!"}});
}

TEST_CASE("the period, the number of ticks and the sound are drawn") {
    Dice dice{seed()};
    Duration period = 1ms * (1 + dice.roll(5000));
    int ticks = 4 + dice.roll(5);
    std::string sound = "pip " + std::to_string(dice.roll(100));
    Timeline expected;
    for (int tick = 0; tick <= ticks; ++tick) {
        expected.push_back({period * tick, tick < ticks ? sound : "BOOM!"});
    }
    check_timeline(timeline_of(bang_every(period, ticks, sound)), expected);
}

} // namespace checks
