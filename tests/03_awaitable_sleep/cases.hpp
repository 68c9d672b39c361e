// What every step from 03 on promises about Sleep.
#pragma once

#include "02_ticking_coroutine/cases.hpp"

namespace checks {

inline Coroutine nap_thrice() {
    co_await Sleep{2s};
    say("first");
    co_await Sleep{250ms};
    say("second");
    co_await Sleep{std::chrono::minutes{1}};
    say("third");
}

// From step 05 do_ticking has to be told how many ticks, and their sound.
inline Coroutine five_ticks() {
#if STEP <= 4
    return do_ticking();
#else
    return do_ticking(5, "tick");
#endif
}

inline const Timeline five_slow_ticks{
    {0s, "tick"}, {1s, "tick"}, {2s, "tick"}, {3s, "tick"}, {4s, "tick"}};
inline const Timeline one_bomb{{0s, "tick"}, {1s, "tick"}, {2s, "tick"},
                               {3s, "tick"}, {4s, "tick"}, {5s, "BOOM!"}};

TEST_CASE("each Sleep carries its own duration to the loop" * see("03: The loop waits")) {
    static_assert(std::derived_from<Sleep, EventLoopCommand>, "Sleep has to be a command.");
    check_timeline(timeline_of(nap_thrice()),
                   {{2s, "first"}, {2250ms, "second"}, {62250ms, "third"}},
                   {.early = "The coroutine went on before its sleep was over. Does the command "
                             "suspend it, and does the loop wait as long as the command says?",
                    .late = "The coroutine slept longer than it asked to.",
                    .missing = "The loop took a sleeping coroutine for a finished one. Does the "
                               "command reach the promise, and from there the loop?"});
}

TEST_CASE("a sleep is never cut short by rounding" * see("03: Sleep")) {
    using Picoseconds = std::chrono::duration<long long, std::pico>;
    Timeline timeline = timeline_of(nap(Picoseconds{1'000'000'000'001}, "awake"));
    check_that(timeline.size() == 1 && timeline[0].time > 1s && timeline[0].time < 1001ms,
               "A sleep of a second and a picosecond has to last just over a second. Round up.");
}

TEST_CASE("a negative sleep is a zero one" * see("03: Sleep")) {
    check_timeline(timeline_of(nap(-5s, "awake")), {{0s, "awake"}});
    check_timeline(timeline_of(nap(std::chrono::seconds::min(), "awake")), {{0s, "awake"}});
}

TEST_CASE("do_ticking ticks once a second" * see("03: The loop waits")) {
    check_timeline(timeline_of(five_ticks()), five_slow_ticks);
}

TEST_CASE("it is the loop that waits, not the coroutine" * see("03: The loop waits")) {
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

TEST_CASE("a discarded Sleep does not compile" * see("03: Sleep")) {
    check_that(
        refused(STEP_CHECKS, "discarded_sleep"),
        "A Sleep with no co_await compiles, and does nothing. Is its constructor [[nodiscard]]?");
}

TEST_CASE("an awaitable that is not a command does not compile" * see("03: Only our commands")) {
    check_that(refused(STEP_CHECKS, "foreign_awaitable"),
               "co_await std::suspend_always{} compiles, though it sends the loop no command. Does "
               "await_transform refuse it?");
}

TEST_CASE("the real clock waits, and uses no CPU to do so" * on_the_real_clock *
          see("03: The clock")) {
    Cost cost = cost_of([] { run_alone(nap(60ms, "awake")); });
    check_that(cost.wall >= 60ms, "A sleep of 60 ms ended early.");
    check_that(!cost.spun_through(1),
               "The wait kept the CPU busy. Let the operating system do it.");
}

} // namespace checks
