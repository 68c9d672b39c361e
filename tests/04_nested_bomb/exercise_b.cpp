// The exercise adds the name: retry
#include "tasks.hpp"

namespace checks {

Task flaky(int* failures_left) {
    say("attempt");
    co_await Sleep{100ms};
    if (--*failures_left >= 0) {
        throw std::runtime_error{std::to_string(*failures_left) + " to go"};
    }
}

Timeline retried(int attempts, int failures) {
    return timeline_of(
        catching(parent_of(retry(attempts, [&] { return flaky(&failures); }), "done")));
}

TEST_CASE("retry stops at the first success") {
    check_timeline(retried(3, 0), {{0s, "attempt"}, {100ms, "done"}});
    check_timeline(retried(3, 2),
                   {{0s, "attempt"}, {1100ms, "attempt"}, {2200ms, "attempt"}, {2300ms, "done"}});
}

Task throw_a_number(int* attempts) {
    co_await Sleep{0s};
    if (++*attempts == 1) {
        throw 42;
    }
}

TEST_CASE("retry does not mind what is thrown") {
    int attempts = 0;
    check_timeline(
        timeline_of(parent_of(retry(2, [&] { return throw_a_number(&attempts); }), "done")),
        {{1s, "done"}});
}

TEST_CASE("retry passes the last failure on") {
    check_timeline(retried(2, 5),
                   {{0s, "attempt"}, {1100ms, "attempt"}, {1200ms, "caught 3 to go"}},
                   {.late = "No sleep follows the last attempt."});
    check_timeline(retried(1, 5), {{0s, "attempt"}, {100ms, "caught 4 to go"}});
}

TEST_CASE("retry keeps its own copy of make_task") {
    Task retrying = retry(1, [witness = Witness{}] { return at_once(); });
    check_that(Witness::alive == 1,
               "make_task was destroyed as soon as the call returned. Take it by "
               "value, so that it lives in the frame.");
}

TEST_CASE("it is the loop that waits") {
    int failures = 1;
    check_that_it_never_waits(retry(2, [&] { return flaky(&failures); }));
}

TEST_CASE("the number of attempts is drawn") {
    int attempts = 4 + Dice{seed()}.roll(10);
    Timeline expected;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        expected.push_back({1100ms * attempt, "attempt"});
    }
    expected.push_back({expected.back().time + 100ms, "caught 0 to go"});
    check_timeline(retried(attempts, attempts), expected);
}

} // namespace checks
