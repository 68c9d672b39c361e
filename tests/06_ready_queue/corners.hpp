// The corners of the loop, which every step from here on keeps.
#pragma once

#include "tasks.hpp"
#include "to_the_back.hpp"

namespace checks {

inline Coroutine wait_in_vain(Witness /*witness*/ = {}) {
    co_await Sleep{1s};
    co_await std::suspend_always{};
}

TEST_CASE("a task that nothing can wake is an error, not a hang" * see("Deadlock")) {
    Timeline timeline = timeline_of(wait_in_vain());
    check_that(timeline.size() == 1 && contains(timeline[0].text, "eadlock"),
               "With no coroutine ready or asleep, run has to throw an exception with the word "
               "\"deadlock\" in its text.");
    check_that(Witness::alive == 0, "The frame of the waiting task was never destroyed.");
}

TEST_CASE("a task that is always ready does not starve a timer" * see("Why there are passes")) {
    Timeline timeline = timeline_of(list_of(nap(1s, "awake"), stay_ready("busy", 5)));
    check_that(!timeline.empty() && timeline.back().text == "busy",
               "The timer had to wait until the ready queue was empty. Are the timers looked at in "
               "every pass, and does a coroutine that is woken during a pass wait for the next?");
}

TEST_CASE("an endless zero sleep does not starve a timer" * see("Why there are passes")) {
    bool stop = false;
    auto stop_it = [&] {
        say("awake");
        stop = true;
    };
    Timeline timeline = timeline_of(list_of(after(20ms, stop_it), spin_until(&stop)));
    check_that(timeline.size() == 1 && timeline[0].time < 25ms,
               "A sleeper was due at 20 ms, and a task that sleeps for 0s kept it waiting.");
}

TEST_CASE("there is one current loop inside run, and none outside" * see("One loop at a time")) {
    auto find_the_loop = [] { EventLoop::current(); };
    check_that(is_misuse(find_the_loop),
               "Outside run, EventLoop::current() has to throw std::logic_error.");
    auto run_again = [] { run(at_once()); };
    check_that(is_misuse([&] { run(after(0s, run_again)); }),
               "run inside a task has to throw std::logic_error.");
    check_that(is_misuse(find_the_loop), "The loop has been destroyed, and is still the current "
                                         "one. Does its destructor clear the pointer?");
}

struct NeedsTheLoop {
    NeedsTheLoop() = default;
    NeedsTheLoop(const NeedsTheLoop&) = delete;
    NeedsTheLoop& operator=(const NeedsTheLoop&) = delete;
    ~NeedsTheLoop() {
        say(is_misuse([] { EventLoop::current(); }) ? "no loop" : "a loop");
    }
};

inline Coroutine need_the_loop() {
    NeedsTheLoop local;
    co_await std::suspend_always{}; // A deadlock, so run destroys this task unfinished.
}

TEST_CASE("run destroys its tasks before the loop" * see("The loop outlives its tasks")) {
    for (const Timeline& timeline :
         {timeline_of(need_the_loop()), timeline_of(list_of(need_the_loop()))}) {
        check_that(!timeline.empty() && timeline[0].text == "a loop",
                   "A task was destroyed after the loop. Which is declared first? A parameter of "
                   "run is destroyed after its local variables.");
    }
}

// These three are promises of Part I that the new design puts at risk. In later steps, the cases of
// Part I are enough for them.
#ifndef SINCE_symmetric_transfer
TEST_CASE("an enormous delay does not overflow its deadline" * see("A sleep that never ends")) {
    check_timeline(timeline_of(nap(Duration::max(), "awake")), {{0s, "(asleep for ever)"}},
                   {.other = "The deadline overflowed. Before you add, limit the delay to what is "
                             "left until TimePoint::max()."});
}

TEST_CASE("a deep chain still does not make the stack grow" * see("Parent and child")) {
    mute_debug_prints();
    check_timeline(timeline_of(descend(std::min(many(), 100'000), 1s)), {{1s, "bottom"}});
}

inline Coroutine await_a_variable_twice() {
    Coroutine child = at_once();
    co_await child;
    say("frames left: " + std::to_string(Witness::alive));
    if (Witness::alive == 0) {
        co_await child;
    }
}

TEST_CASE("awaiting a task still uses it up" * see("Awaiting uses a task up")) {
    bool threw = false;
    Timeline timeline = record([&] { threw = is_misuse([] { run(await_a_variable_twice()); }); });
    check_timeline(timeline, {{0s, "frames left: 0"}},
                   {.other = "The child's frame stayed in the variable. Does Task have an "
                             "operator co_await that moves the task into its result?"});
    check_that(threw, "A second co_await of the variable has to throw std::logic_error.");
}
#endif

} // namespace checks
