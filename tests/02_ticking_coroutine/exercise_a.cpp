// The exercise adds the name: run_at_most
#include "tasks.hpp"

namespace checks {

Task count_to(int last, Witness /*witness*/ = {}) {
    for (int number = 1; number <= last; ++number) {
        say(std::to_string(number));
        PAUSE;
    }
}

Timeline attempt(int last, int turns) {
    return record([=] { say(run_at_most(count_to(last), turns) ? "finished" : "gave up"); });
}

TEST_CASE("a task that needs too many turns is given up and destroyed") {
    check_timeline(attempt(1000, 3), {{0s, "1"}, {0s, "2"}, {0s, "3"}, {0s, "gave up"}});
    check_timeline(attempt(1, 0), {{0s, "gave up"}});
    check_that(Witness::alive == 0, "The frame of the unfinished task was never destroyed.");
}

TEST_CASE("a task that suspends twice needs three turns") {
    check_timeline(attempt(2, 2), {{0s, "1"}, {0s, "2"}, {0s, "gave up"}});
    check_timeline(attempt(2, 3), {{0s, "1"}, {0s, "2"}, {0s, "finished"}});
}

TEST_CASE("turns to spare are not used") {
    check_timeline(attempt(1, 10), {{0s, "1"}, {0s, "finished"}},
                   {.other = "The task finished before its turns ran out."});
}

TEST_CASE("a number of turns that is drawn is just enough, or one too few") {
    int turns = 11 + Dice{seed()}.roll(100);
    for (int pauses : {turns - 1, turns}) {
        Timeline timeline = attempt(pauses, turns);
        check_that(std::ssize(timeline) == pauses + 1 &&
                       timeline.back().text == (pauses < turns ? "finished" : "gave up"),
                   "It is wrong for " + std::to_string(turns) + " turns and a task that suspends " +
                       std::to_string(pauses) + " times.");
    }
}

} // namespace checks
