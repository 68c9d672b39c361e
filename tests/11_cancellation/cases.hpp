// The idea of cancelling: a task is stopped by destroying its frames, on request or at a limit.
#pragma once

#include "tasks.hpp"

namespace checks {

inline Task<> cancel_a_chain() {
    Future<> chain = spawn(guarded("parent", guarded_nap(2s, "child")));
    Future<> other = spawn(nap(1s, "next turn"));
    co_await Sleep{1s};
    chain.cancel();
    co_await nap(2s, "owner woke");
}

TEST_CASE("a cancelled task is cleaned up innermost first, before any other task's turn" *
          see("Cancel")) {
    const char* too_late = "The frames have to be destroyed by the end of the canceller's turn, "
                           "the child's first.";
    check_timeline(timeline_of(cancel_a_chain()),
                   {{1s, "child cleaned up"},
                    {1s, "parent cleaned up"},
                    {1s, "next turn"},
                    {3s, "owner woke"}},
                   {.overtaken = too_late, .other = "The cancelled task took another turn."});
}

inline Task<> cancel_in_the_ready_queue() {
    Future<> due = spawn(nap(1s, "the task whose sleep had ended woke"));
    co_await Sleep{1s};
    Future<> unstarted = spawn(parent_of(at_once(), "the new task started"));
    due.cancel();
    unstarted.cancel();
    say(due.done() ? "the future is done" : "the future is not done");
    co_await Sleep{1s};
    say("frames left: " + std::to_string(Witness::alive));
}

TEST_CASE("a task takes no turn if it is cancelled before its start, or as its wait ends" *
          see("Cancel")) {
    check_timeline(timeline_of(cancel_in_the_ready_queue()),
                   {{1s, "the future is done"}, {2s, "frames left: 0"}},
                   {.other = "After cancel the future has to be done at once, and its task has to "
                             "be destroyed without another turn."});
}

inline Task<> cancel_and_await() {
    Future<> future = spawn(guarded_nap(2s, "task"));
    Future<> waiter = spawn(say_outcome(&future));
    co_await Sleep{1s};
    future.cancel();
    co_await say_outcome(&future);
    co_await waiter;
}

TEST_CASE("awaiting a cancelled future throws, once the task's destructors have run" *
          see("Cancel")) {
    check_that(std::is_base_of_v<std::runtime_error, CancelledError>,
               "CancelledError has to derive from std::runtime_error.");
    check_timeline(timeline_of(cancel_and_await()),
                   {{1s, "task cleaned up"}, {1s, "was cancelled"}, {1s, "was cancelled"}},
                   {.other = "Every task that awaits the future has to be woken, and get a "
                             "CancelledError.",
                    .tied = "The co_await threw before the task was cleaned up."});
}

inline Task<> cancel_too_late(Task<> task) {
    Future<> future = spawn(std::move(task));
    co_await Sleep{2s};
    future.cancel();
    co_await say_outcome(&future);
}

TEST_CASE("cancelling after the end changes nothing" * see("Cancel")) {
    const Causes causes{.other = "A task that has already ended has to keep its result."};
    check_timeline(timeline_of(cancel_too_late(at_once())), {{2s, "finished"}}, causes);
    check_timeline(timeline_of(cancel_too_late(fail_at(1s, "wet fuse"))), {{2s, "caught wet fuse"}},
                   causes);
}

inline Task<> cancel_itself(Slot* own_future) {
    Farewell farewell{"task cleaned up"};
    co_await Sleep{1s};
    (*own_future)->cancel();
    say("still running");
    co_await nap(0s, "resumed");
}

inline Task<> own_a_quitter() {
    Slot future;
    future = spawn(cancel_itself(&future));
    co_await say_outcome(&*future);
}

TEST_CASE("a task that cancels itself runs on to the end of its turn" * see("Cancel")) {
    check_timeline(timeline_of(own_a_quitter()),
                   {{1s, "still running"}, {1s, "task cleaned up"}, {1s, "was cancelled"}},
                   {.other = "The cancelled task took another turn.",
                    .tied = "A running task must not be destroyed. Wait until its turn is over."});
}

inline Task<> finish_in_time() {
    say_got(co_await with_timeout(2s, answer_after(1s, 7)));
    co_await nap(5s, "slept");
    co_await with_timeout(std::chrono::hours::max(), fail_to_answer(1s, "wet fuse"));
}

TEST_CASE("with_timeout gives the task's value or exception if that comes in time" *
          see("Timeouts")) {
    check_timeline(timeline_of(catching(finish_in_time())),
                   {{1s, "got 7"}, {6s, "slept"}, {7s, "caught wet fuse"}},
                   {.early = "The timer of a limit that was not reached still resumed the task.",
                    .late = "The limit was waited for, though the task had ended.",
                    .other = "with_timeout has to pass on the result of a task that ends in time, "
                             "however long the limit is."});
}

inline Task<> await_a_cancelled_task() {
    Future<> future = spawn(nap(5s, "woke"));
    future.cancel();
    co_await future;
}

inline Task<> limit_a_task_that_throws_cancelled() {
    try {
        co_await limited_to(2s, await_a_cancelled_task());
    } catch (const CancelledError&) {
        say("caught CancelledError");
    }
}

TEST_CASE("a task's own CancelledError is no timeout" * see("Timeouts")) {
    check_timeline(timeline_of(limit_a_task_that_throws_cancelled()),
                   {{0s, "caught CancelledError"}},
                   {.other = "The task threw a CancelledError, and the limit had not passed. Does "
                             "with_timeout take every CancelledError for the work of its timer?"});
}

TEST_CASE("with_timeout destroys a late task, and then throws" * see("Timeouts")) {
    check_that(std::is_base_of_v<std::runtime_error, TimeoutError>,
               "TimeoutError has to derive from std::runtime_error.");
    const char* overran = "The task has to be stopped at the moment that the limit passes.";
    check_timeline(timeline_of(limited_to(1s, guarded_nap(5s, "task"))),
                   {{1s, "task cleaned up"}, {1s, "timed out"}},
                   {.late = overran,
                    .other = "When the limit passes, with_timeout has to stop the task and throw a "
                             "TimeoutError.",
                    .tied = "The TimeoutError was thrown before the task was cleaned up."});
}

} // namespace checks
