// The exercise adds the name: take
#include "tasks.hpp"

namespace checks {

Generator endless(int* resumes, Witness /*witness*/ = {}) {
    while (true) {
        co_yield "line " + std::to_string(++*resumes);
    }
}

TEST_CASE("take cuts an endless generator short") {
    int resumes = 0;
    check_timeline(timeline_of(take(endless(&resumes), 2)), {{0s, "line 1"}, {0s, "line 2"}});
    check_that(resumes == 2,
               "The source was resumed for a line that was not wanted. Test the count "
               "before you call next().");
    check_that(Witness::alive == 0, "The frame of the source was never destroyed.");
}

TEST_CASE("take stops when its source does") {
    check_timeline(timeline_of(take(task("A", 1), 5)), {{0s, "A: step 1/1"}});
    check_timeline(timeline_of(take(task("A", 1), 0)), {});
}

TEST_CASE("take owns its source, and resumes it only when a line is wanted") {
    int resumes = 0;
    Generator taken = take(endless(&resumes), 3);
    check_that(Witness::alive == 1,
               "The source was destroyed as soon as the call returned. Take it by "
               "value, so that it lives in the frame.");
    take_a_turn(taken);
    check_that(resumes == 1, "One line was asked for, so the source has to be resumed once.");
}

Generator empty_line_then_failure() {
    co_yield "";
    co_yield "after";
    throw std::runtime_error{"wet fuse"};
}

TEST_CASE("take passes on an empty line, and an exception") {
    check_timeline(timeline_of(take(empty_line_then_failure(), 5)),
                   {{0s, ""}, {0s, "after"}, {0s, "error: wet fuse"}},
                   {.missing = "Neither an empty line nor an exception is the normal end."});
}

TEST_CASE("take gives a number of lines that is drawn") {
    int count = 6 + Dice{seed()}.roll(20);
    Timeline expected;
    for (int line = 1; line <= count; ++line) {
        expected.push_back({0s, "line " + std::to_string(line)});
    }
    int resumes = 0;
    check_timeline(timeline_of(take(endless(&resumes), count)), expected);
}

} // namespace checks
