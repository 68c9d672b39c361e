// The corners of spawn: the rarer uses of a future, and what a stopped task leaves behind.
#pragma once

#include "memory.hpp"
#include "tasks.hpp"

namespace checks {

TEST_CASE("a discarded future does not compile" * see("The future owns the task")) {
    check_that(refused("discarded_future"),
               "spawn(task); compiles, and stops the task at once. Is Future [[nodiscard]]?");
}

TEST_CASE("spawn throws if no loop is running" * see("Sharing and moving a future")) {
    check_that(is_misuse([] { Future<> future = spawn(at_once()); }),
               "spawn with no loop has to throw std::logic_error.");
    check_that(Witness::alive == 0, "The task that spawn refused was never destroyed.");
}

inline Task<> take_the_value_twice() {
    Future<Parcel> future = spawn(answer_after(1s, 7));
    co_await Sleep{2s};
    say("frames left: " + std::to_string(Witness::alive));
    say_got(co_await future);
    co_await future;
}

TEST_CASE("a finished task leaves no frame, and a value that can be taken once" *
          see("Sharing and moving a future")) {
    bool threw = false;
    check_timeline(record([&] { threw = is_misuse([] { run(take_the_value_twice()); }); }),
                   {{2s, "frames left: 0"}, {2s, "got 7"}},
                   {.other = "The task's frame has to be destroyed as soon as the task ends."});
    check_that(threw, "Taking the value a second time has to throw std::logic_error.");
}

inline Task<> share_a_failure() {
    Future<> failing = spawn(fail_at(1s, "wet fuse"));
    Future<> first = spawn(parent_of(say_outcome(&failing), "first"));
    Future<> second = spawn(parent_of(say_outcome(&failing), "second"));
    co_await Sleep{2s};
}

TEST_CASE("every task that awaits a future is woken, in order, and gets the exception" *
          see("Sharing and moving a future")) {
    check_timeline(
        timeline_of(share_a_failure()),
        {{1s, "caught wet fuse"}, {1s, "first"}, {1s, "caught wet fuse"}, {1s, "second"}},
        {.other = "Any number of tasks may await one future, and each gets the exception."});
}

inline Task<> destroy_before_the_waiters_turn() {
    Slot future = spawn(nap(1s, "task woke"));
    Future<> waiter = spawn(say_outcome(&*future));
    co_await *future; // The owner is woken first, and the waiter second.
    future.reset();
    say("future destroyed");
    co_await waiter;
}

TEST_CASE("a woken task gets the result even if the future is destroyed before its turn" *
          see("Sharing and moving a future")) {
    check_timeline(timeline_of(destroy_before_the_waiters_turn()),
                   {{1s, "task woke"}, {1s, "future destroyed"}, {1s, "finished"}});
}

inline Task<> assign_to_a_future() {
    Slot other = spawn(nap(3s, "new task woke"));
    Future<> future = spawn(guarded_nap(2s, "old task"));
    co_await Sleep{1s};
    future = std::move(*other);
    say("assigned");
    co_await future;
    co_await *other;
}

TEST_CASE("assigning to a future stops its old task, and leaves the other future empty" *
          see("Sharing and moving a future")) {
    bool threw = false;
    check_timeline(record([&] { threw = is_misuse([] { run(assign_to_a_future()); }); }),
                   {{1s, "old task cleaned up"}, {1s, "assigned"}, {3s, "new task woke"}},
                   {.overtaken = "The assignment has to stop the old task, as a destructor does."});
    check_that(threw, "Awaiting a future that was moved from has to throw std::logic_error.");
}

inline Task<> never_await(Task<> task) {
    Future<> future = spawn(std::move(task));
    co_await Sleep{2s};
}

inline Task<> throw_a_number() {
    throw 42;
    co_return;
}

TEST_CASE("a failure that can no longer be awaited is written to standard error" *
          see("Failures that are never awaited")) {
    check_that(contains(errors_of([] { run(never_await(fail_at(1s, "wet fuse"))); }), "wet fuse"),
               "The failure vanished with its future.");
    check_that(!errors_of([] { run(never_await(throw_a_number())); }).empty(),
               "An exception that is not a std::exception has to be reported too.");
}

TEST_CASE("a task is not reported if it succeeds, is stopped, or has its failure awaited" *
          see("Failures that are never awaited")) {
    std::string errors = errors_of([] {
        run(never_await(at_once()));
        run(never_await(nap(1h, "woke")));
    });
    check_that(!contains(errors, "fail"), "A failure was reported, and there was none.");
    check_that(!contains(errors_of([] { timeline_of(share_a_failure()); }), "wet fuse"),
               "A failure that was awaited was reported as well.");
}

inline Task<> stop_sleepers(int rounds) {
    Future<> nearer_deadline = spawn(nap(30min, "woke"));
    for (int round = 0; round < rounds; ++round) {
        Future<> sleeper = spawn(nap(1h, "woke"));
        co_await Sleep{1ms};
    }
}

TEST_CASE("memory stays flat however many sleeping tasks are stopped" * see("events: Sleepers")) {
    mute_debug_prints();
    check_that(memory_is_flat([](int rounds) { run(stop_sleepers(rounds)); }),
               "Something is kept for each stopped task until its deadline comes.");
}

// If every new sleep made the loop look at all the others, this would take minutes.
TEST_CASE("many tasks with deadlines of their own all wake" * see("events: Sleepers")) {
    mute_debug_prints();
    int count = std::min(many(), 100'000);
    int woken = 0;
    auto note = [&] { ++woken; };
    std::vector<Task<>> sleepers;
    for (int index = 0; index < count; ++index) {
        sleepers.push_back(after(index * 1ms, note));
    }
    run_together(std::move(sleepers));
    check_that(woken == count, "Not every task woke.");
}

inline Task<> resume_by_hand_and_stop() {
    Stranger stranger;
    Slot future = spawn(in_turn(awaiting(&stranger, "resumed"), descend(150, 1h)));
    co_await Sleep{1s};
    stranger.handle.resume(); // The guard postpones one of the 150 transfers.
    future.reset();
}

TEST_CASE("a task may be stopped straight after it was resumed by hand" *
          see("The transfer guard")) {
    mute_debug_prints();
    check_timeline(timeline_of(resume_by_hand_and_stop()), {{1s, "resumed"}});
}

} // namespace checks
