// The idea: blocking work is done by another thread, and its result comes back.
#pragma once

#include "tasks.hpp"

#include <thread>

namespace checks {

TEST_CASE("the bombs tick on while a function blocks" * see("The doorbell")) {
    check_timeline(timeline_of(list_of(say_square(3), do_ticking(2, "tick"), nap(1h, "later"))),
                   {{0s, "tick"}, {1s, "tick"}, {3s, "9"}, {1h, "later"}},
                   {.late = "The loop slept through the end of the job. Does the worker ring a "
                            "descriptor that poll watches?",
                    .overtaken = "Did the function run on the loop's own thread?"});
}

TEST_CASE("waiting for a job alone is no deadlock" * see("The loop listens")) {
    check_timeline(timeline_of(say_square(2)), {{2s, "4"}},
                   {.other = "The loop has to know that a job can still wake a task."});
}

inline Task<> rest_twice() {
    co_await offload(block_for, 60ms);
    co_await offload(block_for, 60ms);
}

TEST_CASE("waiting for a job uses no CPU" * on_the_real_clock * see("The doorbell")) {
    Cost cost = cost_of([] { run(rest_twice()); });
    check_that(cost.wall >= 120ms, "A co_await came back before its function had returned.");
    check_that(cost.cpu < 30ms, "The loop spun. Is each ring of the doorbell answered?");
}

inline Task<> offload_all_kinds() {
    std::thread::id loop = std::this_thread::get_id();
    std::thread::id worker = co_await offload([] { return std::this_thread::get_id(); });
    say(worker != loop && std::this_thread::get_id() == loop ? "there and back" : "wrong thread");

    auto doubled = [](Parcel parcel) { return Parcel{*parcel.content * 2}; };
    co_await say_result(offload(doubled, Parcel{21}));
    auto owning_a_parcel = [parcel = Parcel{7}]() mutable { return std::move(parcel); };
    co_await say_result(offload(std::move(owning_a_parcel)));
    co_await offload([] { say("no value"); });
}

TEST_CASE("a function runs on another thread, and the task is resumed on its own" *
          see("A function becomes a job")) {
    check_timeline(timeline_of(offload_all_kinds()),
                   {{0s, "there and back"}, {0s, "got 42"}, {0s, "got 7"}, {0s, "no value"}});
}

TEST_CASE("a function's exception reaches the task" * see("A function becomes a job")) {
    Task<> job = offload([] { throw std::runtime_error{"wet fuse"}; });
    check_timeline(timeline_of(catching(std::move(job))), {{0s, "caught wet fuse"}},
                   always("Catch the exception on the other thread, and rethrow it in the task. Is "
                          "the loop also woken when the function throws?"));
}

} // namespace checks
