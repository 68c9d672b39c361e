// The exercise adds the name: keep_trying
#include "tasks.hpp"

namespace checks {

// Takes two seconds. It fails with a TimeoutError of its own if there is one failure left.
Task<int> slow_attempt(int* failures_left) {
    say("attempt");
    co_await Sleep{2s};
    int left = (*failures_left)--;
    if (left == 1) {
        throw TimeoutError{};
    }
    if (left > 1) {
        throw 42;
    }
    co_return 7;
}

Task<> say_number(Task<int> task) {
    int number = co_await task;
    say("got " + std::to_string(number));
}

Timeline kept_trying(std::chrono::milliseconds limit, int failures) {
    Task<int> trying = keep_trying(limit, [&] { return slow_attempt(&failures); });
    return timeline_of(limited_to(1min, say_number(std::move(trying))));
}

TEST_CASE("keep_trying gives up at its limit, whatever it is doing") {
    const char* overran = "There is one limit for all the attempts together, and it has to strike "
                          "in mid-attempt or in mid-pause.";
    const Causes causes{.late = overran, .other = overran};
    check_timeline(kept_trying(4s, 9), {{0s, "attempt"}, {3s, "attempt"}, {4s, "timed out"}},
                   causes);
    check_timeline(kept_trying(2500ms, 9), {{0s, "attempt"}, {2500ms, "timed out"}}, causes);
}

TEST_CASE("keep_trying gives the first success, whatever was thrown before") {
    check_timeline(kept_trying(20s, 0), {{0s, "attempt"}, {2s, "got 7"}});
    check_timeline(kept_trying(20s, 2),
                   {{0s, "attempt"}, {3s, "attempt"}, {6s, "attempt"}, {8s, "got 7"}},
                   {.other = "An attempt's own TimeoutError is a failure like any other."});
}

TEST_CASE("keep_trying works with any limit") {
    Dice dice{seed()};
    std::chrono::milliseconds limit = (5 + dice.roll(20)) * 1s + (1 + dice.roll(9)) * 100ms;
    Timeline expected;
    for (std::chrono::seconds start = 0s; start < limit; start += 3s) {
        expected.push_back({start, "attempt"});
    }
    expected.push_back({limit, "timed out"});
    check_timeline(kept_trying(limit, 99), expected);
}

} // namespace checks
