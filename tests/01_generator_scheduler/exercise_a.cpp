// The exercise adds the name: countdown
#include "tasks.hpp"

namespace checks {

TEST_CASE("countdown counts down and lifts off") {
    check_timeline(timeline_of(countdown(3)), {{0s, "3"}, {0s, "2"}, {0s, "1"}, {0s, "liftoff"}});
    check_timeline(timeline_of(countdown(0)), {{0s, "liftoff"}});
}

TEST_CASE("two countdowns take turns") {
    check_timeline(
        timeline_of(list_of(countdown(2), countdown(1))),
        {{0s, "2"}, {0s, "1"}, {0s, "1"}, {0s, "liftoff"}, {0s, "liftoff"}},
        {.overtaken = "Does it yield its lines, and leave the printing to the scheduler?"});
}

TEST_CASE("countdown starts from any number") {
    Timeline timeline = timeline_of(countdown(12));
    check_that(timeline.size() == 13 && timeline.front().text == "12",
               "countdown(12) has to yield 13 lines, and the first is \"12\".");
    check_timeline(timeline_of(countdown(-1)), {{0s, "liftoff"}},
                   {.other = "From below 1 there is nothing to count."});
}

TEST_CASE("countdown counts from a number that is drawn") {
    int from = 4 + Dice{seed()}.roll(25);
    Timeline expected;
    for (int number = from; number > 0; --number) {
        expected.push_back({0s, std::to_string(number)});
    }
    expected.push_back({0s, "liftoff"});
    check_timeline(timeline_of(countdown(from)), expected);
}

} // namespace checks
