// The exercise adds the name: TurnNumber
#include "turns.hpp"

namespace checks {

Task tell_turns(std::string name) {
    for (int round = 0; round < 2; ++round) {
        int turn = co_await TurnNumber{};
        int again = co_await TurnNumber{};
        say(name + " " + std::to_string(turn) + " " + std::to_string(again));
        PAUSE;
    }
}

TEST_CASE("TurnNumber counts turns and takes none") {
    check_timeline(
        turns_of(tell_turns("A")),
        {{0s, "A 1 1"}, {0s, "(the loop)"}, {0s, "A 2 2"}, {0s, "(the loop)"}},
        {.overtaken =
             "Asking gave control to the loop. What may await_suspend return, besides void?"});
}

TEST_CASE("each task has its own count") {
    Task first = tell_turns("A");
    Task second = tell_turns("B");
    check_timeline(record([&] {
                       take_a_turn(first);
                       take_a_turn(second);
                       take_a_turn(first);
                   }),
                   {{0s, "A 1 1"}, {0s, "B 1 1"}, {0s, "A 2 2"}},
                   {.other = "The count belongs in the promise."});
}

Task tell_turn_after(int pauses) {
    for (int pause = 0; pause < pauses; ++pause) {
        PAUSE;
    }
    int turn = co_await TurnNumber{};
    say("turn " + std::to_string(turn));
}

TEST_CASE("turns are counted without being asked for, up to a number that is drawn") {
    int pauses = 3 + Dice{seed()}.roll(100);
    check_timeline(timeline_of(tell_turn_after(pauses)),
                   {{0s, "turn " + std::to_string(pauses + 1)}});
}

} // namespace checks
