// The idea, which every step from here on keeps: one task wakes another.
#pragma once

#include "tasks.hpp"

namespace checks {

// The corners of this step rebuild the loop's queues, and every case below needs those to work. In
// later steps, the cases of Part I are enough for this.
#ifndef SINCE_spawn
constexpr const char* start_was_lost =
    "A task never started. Is its handle stored in the Waiter that run wakes, and does that Waiter "
    "live until the task's turn? One that is declared inside a loop or a helper function is "
    "destroyed too soon, and leaves the ready queue.";

TEST_CASE("run still starts a task" * see("The loop keeps waiters")) {
    check_timeline(timeline_of(say_at_once("hello")), {{0s, "hello"}}, {.other = start_was_lost});
}

inline Task<> wait_for_nothing() {
    co_await std::suspend_always{};
    say("resumed");
}

TEST_CASE("a task that is woken once is still resumed once" * see("The loop keeps waiters")) {
    Timeline timeline = timeline_of(wait_for_nothing()); // This has to be a deadlock.
    check_that(timeline.empty() || timeline[0].text != "resumed",
               "The task was resumed a second time. Does the loop take a waiter out of the queue "
               "before it resumes the coroutine?");
}

TEST_CASE("run still starts many tasks" * see("The loop keeps waiters")) {
    check_timeline(timeline_of(list_of(say_at_once("first"), say_at_once("second"))),
                   {{0s, "first"}, {0s, "second"}},
                   {.overtaken = start_was_lost, .other = start_was_lost});
}

TEST_CASE("a sleeper is still resumed at its deadline" * see("Sleepers")) {
    const char* lost = "The sleeper was never resumed. Does await_suspend store the handle in its "
                       "waiter? Is that waiter a member of the awaiter? A local variable leaves "
                       "the timers as soon as await_suspend returns.";
    check_timeline(timeline_of(nap(1s, "awake")), {{1s, "awake"}},
                   {.other = lost, .missing = lost});
}
#endif

inline Task<> wait_for_event(Event* event, const char* name) {
    co_await *event;
    say(name);
}

inline Task<> set_event_after(std::chrono::seconds delay, Event* event) {
    co_await Sleep{delay};
    event->set();
    say("set");
}

TEST_CASE("a task waits until the event is set" * see("Waiters")) {
    Event event;
    check_that(!event.is_set(), "A new event claims to be set.");
    const char* never_resumed =
        "The task was never resumed. Does await_suspend store the coroutine's handle, and does set "
        "wake it? If you use a Waiter, it has to be a member of the awaiter: a local variable "
        "leaves the list as soon as await_suspend returns.";
    const char* too_soon = "The task did not wait. await_ready may return true only if the event "
                           "is set, and await_suspend must not wake the task.";
    check_timeline(
        timeline_of(list_of(wait_for_event(&event, "woken"), set_event_after(1s, &event))),
        {{1s, "set"}, {1s, "woken"}},
        {.late = "The task was late. Does it poll?",
         .overtaken = too_soon,
         .other = never_resumed,
         .missing = never_resumed,
         .tied = "The task ran inside set. set has to put the waiting tasks in the ready queue, "
                 "and resume none itself."});
    check_that(event.is_set(), "The event does not remember that it was set.");
}

TEST_CASE("set wakes all the waiting tasks, in order" * see("An awaiter for each wait")) {
    Event event;
    const char* forgotten = "A task was forgotten. Does each co_await have a waiter of its own, "
                            "and does set wake them all?";
    Timeline timeline =
        timeline_of(list_of(wait_for_event(&event, "first"), wait_for_event(&event, "second"),
                            wait_for_event(&event, "third"), set_event_after(1s, &event)));
    check_timeline(timeline, {{1s, "set"}, {1s, "first"}, {1s, "second"}, {1s, "third"}},
                   {.other = forgotten,
                    .missing = forgotten,
                    .tied = timeline.size() < 4 || contains(timeline.back().text, "error")
                                ? forgotten
                                : "The task that began to wait first has to be woken first."});
}

inline Task<> set_then_wait(Event* event) {
    event->set();
    co_await *event;
    say("not suspended");
}

TEST_CASE("an event that is already set does not suspend" * see("The obvious event")) {
    Event event;
    check_timeline(timeline_of(list_of(set_then_wait(&event), say_at_once("other"))),
                   {{0s, "not suspended"}, {0s, "other"}},
                   {.overtaken = "Does await_ready look at whether the event is set?"});
}

inline Task<> wait_then_sleep(Event* event) {
    co_await *event;
    co_await Sleep{5s};
    say("slept");
}

TEST_CASE("setting an event twice wakes a task once" * see("The obvious event")) {
    Event event;
    const char* again = "The task was woken again. Does set leave the event's list empty?";
    check_timeline(timeline_of(list_of(wait_then_sleep(&event), set_event_after(1s, &event),
                                       set_event_after(2s, &event))),
                   {{1s, "set"}, {2s, "set"}, {6s, "slept"}}, {.early = again, .overtaken = again});
}

inline Task<> wait_then_set(Event* awaited, Event* other) {
    co_await *awaited;
    other->set();
}

TEST_CASE("tasks that wait only for each other are a deadlock" * see("The obvious event")) {
    Event first;
    Event second;
    Timeline timeline =
        timeline_of(list_of(wait_then_set(&first, &second), wait_then_set(&second, &first)));
    check_that(timeline.size() == 1 && contains(timeline[0].text, "eadlock"),
               "run has to throw an exception with the word \"deadlock\" in its text.");
}

TEST_CASE("a task that was destroyed while it waited is not woken" * see("Waiters")) {
    Event event;
    timeline_of(wait_for_event(&event, "a ghost")); // A deadlock, so run destroys the task.
    check_timeline(
        timeline_of(list_of(wait_for_event(&event, "woken"), set_event_after(1s, &event))),
        {{1s, "set"}, {1s, "woken"}},
        {.other = "Does the awaiter take its task out of the event's list when it is destroyed?"});
}

} // namespace checks
