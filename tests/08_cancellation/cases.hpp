// What every step from 08 on promises about cancelling.
#pragma once

#include "07_spawn/cases.hpp"
#include "random_tree.hpp"

namespace checks {

inline Task<> guarded(std::string name, Task<> inner) {
    Farewell farewell{name + " cleaned up"};
    co_await inner;
}

inline Task<> say_outcome(Future<> future) {
    try {
        co_await future;
        say("finished");
    } catch (const std::exception&) {
        say("no outcome");
    }
}

inline Task<> cancel_at(std::chrono::seconds moment, Task<> task) {
    Future<> future = spawn(std::move(task));
    co_await Sleep{moment};
    future.cancel();
    say("cancelled");
}

inline Task<> within(std::chrono::seconds limit, Task<> task) {
    try {
        co_await with_timeout(limit, std::move(task));
    } catch (const TimeoutError&) {
        say("timed out");
    }
}

inline Task<> gather_down(int depth, Witness /*witness*/ = {}) {
    std::vector<Task<>> one;
    one.push_back(depth == 0 ? nap(1h, "bottom") : gather_down(depth - 1));
    co_await gather(std::move(one));
}

TEST_CASE("cancelling cleans up innermost first, before the canceller goes on" *
          see("08: Innermost first")) {
    check_timeline(
        timeline_of(cancel_at(1s, guarded("outer", guarded("inner", nap(2s, "woke"))))),
        {{1s, "inner cleaned up"}, {1s, "outer cleaned up"}, {1s, "cancelled"}},
        {.overtaken = "A child may use its parent's locals, so its frame has to go first."});
}

TEST_CASE("a cancelled sleep is forgotten, so run returns at once" *
          see("08: Withdrawing a command")) {
    check_timeline(record([] {
                       run(cancel_at(1s, nap(1h, "woke")));
                       say("run returned");
                   }),
                   {{1s, "cancelled"}, {1s, "run returned"}},
                   {.late = "The loop still waited for the timer of the cancelled task."});
}

TEST_CASE("a task cancelled before its start never runs, and twice is once" * see("08: Cancel")) {
    auto main = []() -> Task<> {
        Future<> future = spawn(parent_of(at_once(), "ran"));
        future.cancel();
        future.cancel();
        say("frames left: " + std::to_string(Witness::alive));
        co_await say_outcome(future);
    };
    check_timeline(timeline_of(main()), {{0s, "frames left: 0"}, {0s, "no outcome"}});
}

TEST_CASE("cancelling after the end leaves the value" * see("08: Cancel")) {
    auto main = []() -> Task<> {
        Future<int> future = spawn(answer_after(1s, 7));
        co_await Sleep{2s};
        future.cancel();
        co_await await_later(future, 0s);
    };
    check_timeline(timeline_of(main()), {{2s, "got 7"}});
}

TEST_CASE("a task cancelled on the turn that its wait ends is not resumed" * see("08: Cancel")) {
    check_timeline(timeline_of(cancel_at(1s, nap(1s, "woke"))), {{1s, "cancelled"}});
}

TEST_CASE("a task that cancels itself stops at its next suspension" *
          see("08: Cancelling yourself")) {
    auto victim = [](std::optional<Future<>>* self) -> Task<> {
        Farewell farewell{"cleaned up"};
        (*self)->cancel();
        say("still running");
        co_await nap(1s, "woke");
    };
    auto main = [](auto victim) -> Task<> {
        std::optional<Future<>> self;
        self = spawn(victim(&self));
        co_await say_outcome(*self);
    };
    check_timeline(timeline_of(main(victim)),
                   {{0s, "still running"}, {0s, "cleaned up"}, {0s, "no outcome"}});
}

TEST_CASE("a task may cancel itself and then end without suspending" *
          see("08: Cancelling yourself")) {
    auto victim = [](std::optional<Future<>>* self) -> Task<> {
        (*self)->cancel();
        self->reset(); // Now only the loop has its job.
        co_return;
    };
    auto main = [](auto victim) -> Task<> {
        std::optional<Future<>> self;
        self = spawn(victim(&self));
        co_await nap(1s, "went on");
    };
    check_timeline(timeline_of(main(victim)), {{1s, "went on"}});
}

TEST_CASE("cancelling a waiter leaves the task that it waited for" *
          see("08: Withdrawing a command")) {
    auto main = []() -> Task<> {
        Future<int> future = spawn(answer_after(3s, 7));
        co_await cancel_at(1s, await_later(future, 0s));
        co_await await_later(future, 0s);
    };
    check_timeline(timeline_of(main()), {{1s, "cancelled"}, {3s, "got 7"}});
}

TEST_CASE("a failure surfaces once its only Future is gone" * see("08: Cancel")) {
    auto main = []() -> Task<> {
        co_await cancel_at(2s, await_later(spawn(fail_to_answer(1s, "wet fuse")), 1h));
        co_await nap(1h, "too late");
    };
    check_timeline(timeline_of(main()), {{2s, "cancelled"}, {2s, "error: wet fuse"}});
}

TEST_CASE("cancelling reaches gathered tasks" * see("08: A group that cancels")) {
    check_timeline(timeline_of(cancel_at(
                       1s, guarded("parent", gather(list_of(guarded("member", nap(2s, "woke"))))))),
                   {{1s, "member cleaned up"}, {1s, "parent cleaned up"}, {1s, "cancelled"}},
                   {.overtaken = "The member has to go before the task that gathered it."});
}

TEST_CASE("the first failure in gather cancels the rest, then is rethrown" *
          see("08: A group that cancels")) {
    check_timeline(timeline_of(catching(gather(
                       list_of(guarded("other", nap(1h, "woke")), fail_at(1s, "wet fuse"))))),
                   {{1s, "other cleaned up"}, {1s, "caught wet fuse"}},
                   {.overtaken = "gather went on and left a member running.",
                    .other = "The other member was not cancelled."});
}

TEST_CASE("with_timeout gives the outcome if it comes in time" * see("08: Timeouts")) {
    check_timeline(record([] {
                       run(say_result(with_timeout(1h, answer_after(1s, 7))));
                       run(say_result(with_timeout(std::chrono::hours::max(),
                                                   fail_to_answer(1s, "wet fuse"))));
                   }),
                   {{1s, "got 7"}, {2s, "error: wet fuse"}},
                   {.late = "The alarm was left running, or was waited for."});
}

TEST_CASE("with_timeout cleans up a late task and throws, also on a tie" * see("08: Timeouts")) {
    for (std::chrono::seconds length : {5s, 1s}) {
        check_timeline(timeline_of(within(1s, guarded("task", nap(length, "woke")))),
                       {{1s, "task cleaned up"}, {1s, "timed out"}});
    }
}

TEST_CASE("a task cancelled just as it times out leaves no error behind" * see("08: Timeouts")) {
    auto main = []() -> Task<> {
        Future<> waiter = spawn(within(2s, nap(1h, "woke")));
        co_await Sleep{1s};
        co_await Sleep{1s}; // Later than the alarm's sleep, so that the alarm has rung.
        waiter.cancel();
        say("cancelled");
    };
    check_timeline(timeline_of(main()), {{2s, "cancelled"}},
                   {.other = "If the alarm throws, nobody is left to catch it, and it ends run."});
}

TEST_CASE("a deep sleeping chain is cancelled on a small stack" * see("08: Innermost first")) {
    mute_debug_prints();
    check_timeline(timeline_of(cancel_at(1s, descend(100'000, 1h))), {{1s, "cancelled"}});
    check_timeline(timeline_of(cancel_at(1s, gather_down(std::min(many() / 10, 100'000)))),
                   {{1s, "cancelled"}});
    check_that(Witness::alive == 0, "Some frames of the chain were never destroyed.");
}

TEST_CASE("in random trees every frame is destroyed once, and nothing hangs" * see("08: Cancel")) {
    for (int seed = 1; seed <= many() / 100; ++seed) {
        RandomTree tree{static_cast<unsigned>(seed)};
        std::string problem = tree.play();
        check_that(problem.empty(), "With seed " + std::to_string(seed) + ": " + problem);
    }
}

} // namespace checks
