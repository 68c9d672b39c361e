// The idea, which every step from here on keeps: an awaiter hands its handle to the loop, and the
// loop has a ready queue and deadlines.
#pragma once

#include "tasks.hpp"
#include "to_the_back.hpp"

namespace checks {

// The loop is new, so it has to show again what the old one could do. In later steps, the cases of
// Part I are enough for that.
#ifndef SINCE_symmetric_transfer
TEST_CASE("run starts a task, and returns when it has finished" * see("Running")) {
    const char* never_started = "The task never started. Does run wake it, and does the loop "
                                "resume a ready coroutine even when there are no timers?";
    Timeline timeline = timeline_of(say_at_once("hello"));
    check_that(!timeline.empty(), never_started);
    check_timeline({timeline.front()}, {{0s, "hello"}}, {.other = never_started});
    check_timeline(timeline, {{0s, "hello"}},
                   {.other = "The loop kept running after the task had finished. Does run ask "
                             "after every turn whether the task is done?"});
}

inline Coroutine call_in_a_task(Action action) {
    action();
    co_return;
}

TEST_CASE("a task can find the loop" * see("Finding the loop")) {
    auto find_the_loop = [] { say(is_misuse([] { EventLoop::current(); }) ? "no loop" : "found"); };
    check_timeline(timeline_of(call_in_a_task(find_the_loop)), {{0s, "found"}},
                   {.other = "EventLoop::current() threw inside run. Does the loop store its "
                             "address before the first turn?"});
}

TEST_CASE("a sleeper is resumed at its deadline" * see("The ready queue")) {
    const char* lost = "The sleeper was never resumed. Does Sleep hand its handle to the loop, "
                       "and does the loop keep running while a coroutine is asleep?";
    check_timeline(timeline_of(nap(2s, "awake")), {{2s, "awake"}},
                   {.early = "The sleeper was woken before its deadline. Does the loop block until "
                             "then, and wake only the sleepers that are due?",
                    .late = "The loop blocked for too long. Does it block for the time that is "
                            "left, and not at all once the sleeper is in the ready queue?",
                    .other = lost,
                    .missing = lost});
}

inline Coroutine sleep_twice() {
    co_await Sleep{1s};
    co_await Sleep{2s};
    say("awake");
}

TEST_CASE("a sleeper is woken only once" * see("Deadlines")) {
    check_timeline(timeline_of(sleep_twice()), {{3s, "awake"}},
                   {.early = "The second sleep was cut short. Is a sleeper erased from the timers "
                             "when it is woken, and from the ready queue when it is resumed?"});
}

TEST_CASE("a child is started, and wakes its parent when it ends" * see("Parent and child")) {
    const char* never_started = "The child never started. Does Task::await_suspend wake the "
                                "child's handle, and only that one?";
    const char* never_woken = "The parent was never resumed. Does await_suspend store its handle "
                              "in the child's promise, and does the finished child wake it?";
    Timeline timeline = timeline_of(parent_of(nap(1s, "child"), "parent"));
    const char* cause =
        !timeline.empty() && timeline.front().text == "child" ? never_woken : never_started;
    check_timeline(timeline, {{1s, "child"}, {1s, "parent"}},
                   {.overtaken = "The parent was resumed before its child had finished. Only the "
                                 "child may wake it, in final_suspend.",
                    .other = cause,
                    .missing = cause});
}

TEST_CASE("a task's exception comes out of run" * see("Running")) {
    check_timeline(timeline_of(fail_at(1s, "wet fuse")), {{1s, "error: wet fuse"}},
                   {.missing = "The exception is still in the promise. The outermost task has no "
                               "parent, so run has to call its await_resume."});
}

TEST_CASE("run starts many tasks, and returns when all have finished" * see("Running")) {
    const char* lost = "A task did not finish. Does run wake every task, and give turns until the "
                       "last one is done?";
    check_timeline(timeline_of(list_of(say_at_once("first"), nap(1s, "second"))),
                   {{0s, "first"}, {1s, "second"}},
                   {.late = "The loop waited for a timer while a coroutine was ready. It may block "
                            "only when the ready queue is empty.",
                    .overtaken = lost,
                    .other = lost,
                    .missing = lost});
}

TEST_CASE("sleeps overlap, and the earlier deadline wakes first" * see("Deadlines")) {
    const char* blocked = "The thread blocked for too long. Only the loop may call block_for, not "
                          "Sleep. It blocks only until the nearest deadline, and not at all while "
                          "a coroutine is ready.";
    check_timeline(timeline_of(list_of(nap(3s, "slow"), nap(1s, "quick"))),
                   {{1s, "quick"}, {3s, "slow"}},
                   {.early = "A sleeper was woken before its own deadline.",
                    .late = blocked,
                    .overtaken = blocked});
}

TEST_CASE("of equal deadlines, the first asleep wakes first" * see("Deadlines")) {
    const char* lost = "A sleeper was lost. Can the timers hold two sleepers with one deadline?";
    check_timeline(timeline_of(list_of(nap(1s, "first"), nap(1s, "second"), nap(1s, "third"),
                                       nap(1s, "fourth"))),
                   {{1s, "first"}, {1s, "second"}, {1s, "third"}, {1s, "fourth"}},
                   {.other = lost,
                    .missing = lost,
                    .tied = "Sleepers with one deadline changed places. Is the ready queue served "
                            "from the front? A std::multimap keeps the order of equal keys, but a "
                            "heap needs a counter for that."});
}
#endif

TEST_CASE("wake puts a coroutine at the back of the ready queue" * see("The ready queue")) {
    check_timeline(timeline_of(list_of(stay_ready("a", 2), stay_ready("b", 2))),
                   {{0s, "a"}, {1s, "b"}, {2s, "a"}, {3s, "b"}},
                   {.overtaken = "wake has to put the coroutine at the back of the queue, and "
                                 "must not resume it. The loop takes coroutines from the front."});
}

TEST_CASE("the loop does not block while a coroutine is ready" * see("The ready queue")) {
    const char* blocked = "The loop waited for a timer while a coroutine was ready. It may block "
                          "only when the ready queue is empty.";
    check_timeline(timeline_of(list_of(nap(1h, "awake"), stay_ready("busy", 2))),
                   {{0s, "busy"}, {1s, "busy"}, {1h, "awake"}},
                   {.late = blocked, .overtaken = blocked});
}

TEST_CASE("slow work in one task does not delay another's deadline" * see("Deadlines")) {
    check_timeline(timeline_of(list_of(nap(3s, "on time"), work_for(2s))), {{3s, "on time"}},
                   {.late = "The loop waited the whole delay. Does it wait only for what is left "
                            "until the deadline?"});
}

inline Coroutine work_then_nap(std::chrono::seconds work, std::chrono::seconds length) {
    block_for(work);
    co_await Sleep{length};
    say("worker");
}

TEST_CASE("a sleep counts from the moment it begins" * see("Deadlines")) {
    check_timeline(timeline_of(work_then_nap(2s, 1s)), {{3s, "worker"}},
                   {.early = "The deadline was counted from a time that was read before the slow "
                             "work. Call now() when the sleep begins."});
}

TEST_CASE("overdue sleepers wake in the order of their deadlines" * see("Deadlines")) {
    check_timeline(timeline_of(list_of(nap(2s, "second"), nap(1s, "first"), work_then_nap(3s, 0s))),
                   {{3s, "first"}, {3s, "second"}, {3s, "worker"}},
                   {.tied = "The earlier deadline has to wake first. A zero sleep has a deadline "
                            "too: the moment at which it begins."});
}

TEST_CASE("any awaiter may be awaited, and none is copied" * see("Any awaiter")) {
    std::suspend_never never;
    check_timeline(timeline_of(awaiting(&never, "not suspended")), {{0s, "not suspended"}});

    Stranger stranger;
    auto resume_by_hand = [&] { stranger.handle.resume(); };
    check_timeline(timeline_of(list_of(awaiting(&stranger, "resumed"), after(1s, resume_by_hand))),
                   {{1s, "resumed"}},
                   {.early = "The loop resumed a coroutine that had not been handed to it."});
}

#ifndef SINCE_spawn
TEST_CASE("one task's exception ends the run of many at once" * see("Running")) {
    const char* unnoticed = "run did not notice the exception when it happened. Does it look for "
                            "a failed task after every turn?";
    check_timeline(timeline_of(list_of(nap(5s, "awake"), fail_at(1s, "wet fuse"))),
                   {{1s, "error: wet fuse"}},
                   {.late = unnoticed, .other = unnoticed, .missing = unnoticed});
}
#endif

} // namespace checks
