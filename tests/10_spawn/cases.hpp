// The idea of spawn: a task runs beside its spawner, for as long as its future is kept.
#pragma once

#include "tasks.hpp"

namespace checks {

inline Task<> say_started() {
    say("started");
    co_await nap(2s, "task woke");
}

inline Task<> spawn_and_sleep() {
    Future<> future = spawn(say_started());
    say("spawned");
    co_await nap(1s, "spawner woke");
    co_await nap(2s, "spawner woke again");
}

TEST_CASE("a spawned task starts after its spawner's turn, and runs beside it" *
          see("Starting a task")) {
    check_timeline(timeline_of(spawn_and_sleep()),
                   {{0s, "spawned"},
                    {0s, "started"},
                    {1s, "spawner woke"},
                    {2s, "task woke"},
                    {3s, "spawner woke again"}},
                   {.overtaken =
                        "The spawned task did not get its turn. Is its Waiter a local variable? A "
                        "Waiter leaves the ready queue when it is destroyed, so it has to be kept "
                        "with the task. Does the future keep the task's frame?",
                    .tied = "spawn has to put the task in the ready queue, and not resume it."});
}

inline Task<> await_early_and_late() {
    Future<Parcel> slow = spawn(answer_after(2s, 1));
    Future<Parcel> quick = spawn(answer_after(1s, 2));
    say(quick.done() ? "quick is done" : "quick is not done");
    say_got(co_await slow);
    say(quick.done() ? "quick is done" : "quick is not done");
    say_got(co_await quick);
}

TEST_CASE("a future gives its task's value, whether it is awaited before or after the end" *
          see("The result")) {
    check_timeline(timeline_of(await_early_and_late()),
                   {{0s, "quick is not done"}, {2s, "got 1"}, {2s, "quick is done"}, {2s, "got 2"}},
                   {.late = "The two tasks did not overlap.",
                    .other = "When the task ends, the future has to keep the value, become done, "
                             "and wake the task that awaits it."});
}

inline Task<> await_a_failure() {
    Future<> future = spawn(fail_at(1s, "wet fuse"));
    co_await nap(2s, "spawner woke");
    co_await say_outcome(&future);
}

TEST_CASE("a future keeps its task's exception, and throws it when it is awaited" *
          see("The result")) {
    check_timeline(timeline_of(await_a_failure()), {{2s, "spawner woke"}, {2s, "caught wet fuse"}},
                   {.other = "The future has to keep the exception and become done, as it does "
                             "with a value. Is the task awaited inside a try block, and is the "
                             "event set after the catch too?"});
}

inline Task<> move_a_future() {
    Slot first = spawn(nap(2s, "task woke"));
    co_await Sleep{1s};
    Future<> second = std::move(*first);
    first.reset();
    co_await say_outcome(&second);
}

TEST_CASE("a future can be moved while its task runs" * see("The result")) {
    check_timeline(timeline_of(move_a_future()), {{2s, "task woke"}, {2s, "finished"}},
                   {.other = "The task has to move to the new future. Keep the result and the "
                             "event on the heap, where a move leaves them in place."});
}

inline Task<> spawn_and_leave(bool by_throwing) {
    Future<> future = spawn(guarded_nap(2s, "task"));
    co_await Sleep{1s};
    if (by_throwing) {
        throw std::runtime_error{"wet fuse"};
    }
}

TEST_CASE("a task is destroyed with its future, when its owner returns or throws" *
          see("The future owns the task")) {
    const char* outlived = "The task outlived its future. The destructor of Future has to destroy "
                           "the task's frame, whether or not the task has finished.";
    const Causes causes{.late = outlived, .overtaken = outlived, .other = outlived};
    check_timeline(timeline_of(parent_of(spawn_and_leave(false), "owner returned")),
                   {{1s, "task cleaned up"}, {1s, "owner returned"}}, causes);
    check_timeline(timeline_of(catching(spawn_and_leave(true))),
                   {{1s, "task cleaned up"}, {1s, "caught wet fuse"}}, causes);
    check_that(Witness::alive == 0, "A frame of the stopped task was never destroyed.");
}

inline Task<> stop_tasks_everywhere() {
    Event event;
    Slot asleep = spawn(nap(2s, "the sleeping task woke"));
    Slot waiting = spawn(awaiting(&event, "the waiting task woke"));
    Slot due = spawn(nap(1s, "the task in the ready queue woke"));
    co_await Sleep{1s};
    Slot unstarted = spawn(say_started());
    asleep.reset();
    waiting.reset();
    due.reset();
    unstarted.reset();
    event.set();
    co_await nap(2s, "owner woke");
}

TEST_CASE("a stopped task is never resumed, whatever it was waiting for" *
          see("The future owns the task")) {
    check_timeline(timeline_of(stop_tasks_everywhere()), {{3s, "owner woke"}},
                   {.other = "A task took a turn after its future was destroyed."});
}

} // namespace checks
