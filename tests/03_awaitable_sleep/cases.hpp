// What every step from 03 on promises about Sleep.
#pragma once

#include "tasks.hpp"

#include <limits>

namespace checks {

inline Coroutine nap_thrice() {
    co_await Sleep{2s};
    say("first");
    co_await Sleep{250ms};
    say("second");
    co_await Sleep{std::chrono::minutes{1}};
    say("third");
}

TEST_CASE("each Sleep carries its own duration to the loop" * see("The loop waits")) {
#ifndef SINCE_ready_queue
    static_assert(std::derived_from<Sleep, EventLoopCommand>, "Sleep has to be a command.");
#endif
    check_timeline(
        timeline_of(nap_thrice()), {{2s, "first"}, {2250ms, "second"}, {62250ms, "third"}},
        {.early = "The coroutine was resumed before its sleep was over. Does the command "
                  "suspend it, and does the loop wait as long as the command says?",
         .late = "The coroutine slept longer than it asked to.",
         .missing = "The loop took a sleeping coroutine for a finished one. Does the "
                    "command reach the promise, and from there the loop?"});
}

TEST_CASE("a sleep is never cut short by rounding" * see("Any length of time")) {
    using Picoseconds = std::chrono::duration<long long, std::pico>;
    Timeline timeline = timeline_of(nap(Picoseconds{1'000'000'000'001}, "awake"));
    check_that(timeline.size() == 1 && timeline[0].time > 1s && timeline[0].time < 1001ms,
               "A sleep of a second and a picosecond has to last just over a second. Round up.");
}

TEST_CASE("a negative sleep is a zero one" * see("Any length of time")) {
    check_timeline(timeline_of(nap(-5s, "awake")), {{0s, "awake"}});
    check_timeline(timeline_of(nap(std::chrono::seconds::min(), "awake")), {{0s, "awake"}});
}

// A copy of Part I may be older than this promise, so there only the course's own code is held to
// it.
#if defined(SINCE_ready_queue) || defined(STRICT_CHECKS)
using RealSeconds = std::chrono::duration<double>;

TEST_CASE("an enormous sleep, in any unit, never ends" * see("Any length of time")) {
    const Timeline never{{0s, "(asleep for ever)"}};
    const Causes overflow{.other = "The length overflowed. Is it limited before it is converted, "
                                   "and before it is added to anything?"};
    RealSeconds infinity{std::numeric_limits<double>::infinity()};
    check_timeline(timeline_of(nap(std::chrono::seconds::max(), "awake")), never, overflow);
    check_timeline(timeline_of(nap(std::chrono::hours::max(), "awake")), never, overflow);
    check_timeline(timeline_of(nap(Time::max(), "awake")), never, overflow);
    check_timeline(timeline_of(nap(infinity, "awake")), never, overflow);
    check_timeline(timeline_of(nap(-infinity, "awake")), {{0s, "awake"}}, overflow);
}

TEST_CASE("a sleep whose length is not a number is an error" * see("Any length of time")) {
    RealSeconds not_a_number{std::numeric_limits<double>::quiet_NaN()};
    check_that(is_misuse([&] { run_alone(nap(not_a_number, "awake")); }),
               "A Sleep of NaN seconds has to throw std::invalid_argument.");
}
#endif

TEST_CASE("do_ticking ticks once a second" * see("The loop waits")) {
    check_timeline(timeline_of(five_ticks()),
                   {{0s, "tick"}, {1s, "tick"}, {2s, "tick"}, {3s, "tick"}, {4s, "tick"}});
}

TEST_CASE("it is the loop that waits, not the coroutine" * see("The loop waits")) {
    // The loop calls the clock from the same depth of the stack, whichever task it runs.
    std::vector<const void*> callers;
    for (Coroutine& task : list_of(nap(1s, "awake"), five_ticks())) {
        timeline_of(std::move(task));
        callers.push_back(virtual_clock.latest_caller);
    }
    check_that(callers[0] == callers[1],
               "The clock was called from inside a coroutine. That blocks the thread, and the loop "
               "never gets a chance to run anything else. Only the loop may call the clock.");
}

TEST_CASE("a discarded Sleep does not compile" * see("Sleep")) {
    check_that(
        refused("discarded_sleep"),
        "A Sleep with no co_await compiles, and does nothing. Is its constructor [[nodiscard]]?");
}

#ifndef SINCE_ready_queue
TEST_CASE("an awaitable that is not a command does not compile" * see("Only our commands")) {
    check_that(refused("foreign_awaitable"),
               "co_await std::suspend_always{} compiles, though it sends the loop no command. Does "
               "await_transform refuse it?");
}
#endif

TEST_CASE("the real clock waits, and uses no CPU to do so" * on_the_real_clock * see("The clock")) {
    Cost cost = cost_of([] { run_alone(nap(60ms, "awake")); });
    check_that(cost.wall >= 60ms - sleep_tolerance, "A sleep of 60 ms ended early.");
    check_that(!cost.spun_through(1),
               "The wait kept the CPU busy. Let the operating system do it.");
}

} // namespace checks
