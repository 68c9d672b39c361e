// The idea, which every step from here on keeps: parent and child hand over to each other directly.
#pragma once

#include "foreign_task.hpp"
#include "tasks.hpp"

namespace checks {

#ifndef SINCE_results // In later steps, the cases of Part I are enough for this.
TEST_CASE("a task with no parent returns to the loop when it ends" * see("The final awaiter")) {
    check_timeline(timeline_of(say_at_once("hello")), {{0s, "hello"}});
}

TEST_CASE("a parent still waits for its child" * see("Handing over")) {
    const char* never_started = "The child never started. Does Task::await_suspend return the "
                                "child's handle?";
    const char* never_resumed = "The parent was never resumed. Does Task::await_suspend store its "
                                "handle? Does final_suspend return your final awaiter, and does "
                                "that awaiter's await_suspend return the stored handle?";
    Timeline timeline = timeline_of(parent_of(nap(1s, "child"), "parent"));
    const char* cause =
        !timeline.empty() && timeline.front().text == "child" ? never_resumed : never_started;
    check_timeline(timeline, {{1s, "child"}, {1s, "parent"}},
                   {.early = "The child was resumed in the middle of its sleep. If await_suspend "
                             "returns the child's handle, it must not wake the child as well.",
                    .overtaken = "The parent was resumed before its child had finished. "
                                 "Task::await_suspend has to return the child's handle, not the "
                                 "one that it is given.",
                    .other = cause,
                    .missing = cause});
}
#endif

inline Coroutine await_a_child() {
    co_await say_at_once("child");
}

TEST_CASE("a child starts in its parent's turn" * see("Handing over")) {
    check_timeline(timeline_of(list_of(await_a_child(), say_at_once("other"))),
                   {{0s, "child"}, {0s, "other"}},
                   {.tied = "Another task ran before the child had started. Does await_suspend "
                            "return the child's handle?"});
}

TEST_CASE("a parent is resumed in the turn in which its child ends" * see("The final awaiter")) {
    check_timeline(timeline_of(list_of(parent_of(nap(1s, "child"), "parent"), nap(1s, "other"))),
                   {{1s, "child"}, {1s, "parent"}, {1s, "other"}},
                   {.tied = "Another task ran between the child's end and its parent. Does the "
                            "final awaiter return the parent's handle?"});
}

TEST_CASE("a task that never sleeps needs no loop, and any coroutine can await it" *
          see("Handing over")) {
    const char* needs_the_loop = "Parent and child must not need the loop to reach each other.";
    check_timeline(record([] { start_by_hand(await_a_child()); }), {{0s, "child"}},
                   {.other = needs_the_loop, .missing = needs_the_loop});
}

} // namespace checks
