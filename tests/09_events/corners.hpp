// The corners, which every step from here on keeps: a task may be destroyed at any point of a wait,
// and so may the thing that it waits for.
#pragma once

#include "foreign_task.hpp"
#include "tasks.hpp"
#include "to_the_back.hpp"

#include <memory>

namespace checks {

inline Task<> use_one_waiter_twice() {
    ToTheBack to_the_back;
    co_await to_the_back;
    co_await to_the_back;
    co_await Sleep{2s}; // The waiter is in no list, and is destroyed after this.
}

TEST_CASE("a Waiter can be woken, and then used again" * see("The ring")) {
    check_timeline(timeline_of(list_of(use_one_waiter_twice(), nap(0s, "first"), nap(3s, "last"))),
                   {{0s, "first"}, {3s, "last"}},
                   {.other = "Does a waiter that has left a list forget its old neighbours?"});
}

TEST_CASE("a task that is destroyed between set and its turn is not resumed" *
          see("The loop keeps waiters")) {
    Event event;
    auto wake_and_destroy = [&] {
        ForeignTask ghost = start_by_hand(awaiting(&event, "a ghost"));
        event.set();
    };
    check_timeline(timeline_of(list_of(after(1s, wake_and_destroy), nap(2s, "awake"))),
                   {{2s, "awake"}},
                   {.other = "Does a waiter leave the ready queue when it is destroyed?"});
}

TEST_CASE("set may be called outside run" * see("The loop keeps waiters")) {
    Event event;
    check_that(!is_misuse([&] { event.set(); }) && event.is_set(),
               "Outside run there is no loop, and EventLoop::current() throws. set has to work all "
               "the same.");
}

TEST_CASE("an event may be destroyed as soon as it is set" * see("The ring")) {
    auto event = std::make_unique<Event>();
    auto set_and_destroy = [&] {
        event->set();
        event.reset();
    };
    check_timeline(timeline_of(list_of(awaiting(event.get(), "woken"), after(1s, set_and_destroy))),
                   {{1s, "woken"}}, {.other = "Does set move the waiters to the ready queue?"});
}

TEST_CASE("an event may be destroyed with tasks still waiting" * see("The ring")) {
    auto event = std::make_unique<Event>();
    auto destroy = [&] { event.reset(); };
    Timeline timeline = timeline_of(list_of(awaiting(event.get(), "woken"), after(1s, destroy)));
    check_that(timeline.size() == 1 && contains(timeline[0].text, "eadlock"),
               "Nothing can wake the task any more, so run has to report a deadlock.");
}

TEST_CASE("tasks can share one Sleep" * see("Sleepers")) {
    Sleep shared{1s};
    const char* one_waiter = "Each co_await needs a waiter of its own, in the waiting frame. Does "
                             "Sleep have an operator co_await that makes a new awaiter?";
    check_timeline(timeline_of(list_of(awaiting(&shared, "first"), awaiting(&shared, "second"))),
                   {{1s, "first"}, {1s, "second"}}, {.overtaken = one_waiter, .other = one_waiter});
}

TEST_CASE("a task that is destroyed in its sleep is not resumed" * see("Sleepers")) {
    auto start_and_destroy = [] { ForeignTask ghost = start_by_hand(nap(1s, "a ghost")); };
    check_timeline(timeline_of(list_of(after(0s, start_and_destroy), nap(2s, "awake"))),
                   {{2s, "awake"}},
                   {.other = "Does a sleeper leave the timers when it is destroyed?"});
}

TEST_CASE("a sleeping task may be destroyed after the loop" * see("Sleepers")) {
    ForeignTask survivor;
    auto start = [&] { survivor = start_by_hand(nap(1h, "a ghost")); };
    check_timeline(timeline_of(after(0s, start)), {});
    survivor = {};
    check_that(Witness::alive == 0, "The frame of the sleeping task was never destroyed.");
}

inline Task<> abandon_a_sleeper() {
    start_by_hand(nap(1h, "a ghost")); // The result is destroyed at once, and the task with it.
    co_await std::suspend_always{};
}

TEST_CASE("the loop does not wait for the deadline of a destroyed task" * new_promise *
          see("Sleepers")) {
    Timeline timeline = timeline_of(abandon_a_sleeper());
    check_that(timeline.size() == 1 && timeline[0].time == 0s,
               "The only sleeper had been destroyed, and the loop still blocked for an hour before "
               "it reported the deadlock. Does a sleeper erase its entry from the timers?");
}

} // namespace checks
