// The corners of owning: a task that destroys its own future, and a future that outlives run.
#pragma once

#include "tasks.hpp"

#include <memory>

namespace checks {

constexpr Causes destroyed_from_inside{
    .other = "The task has to run on to the end of its turn, and gets no further one.",
    .tied = "A frame was destroyed while it was in use, or too late. The frames have to be "
            "destroyed when the turn is over, and before the next turn."};

/// After a second it destroys a future, and then awaits `rest`.
inline Task<> destroy_future(Slot* future, Task<> rest) {
    co_await Sleep{1s};
    future->reset();
    say("still running");
    co_await std::move(rest);
}

inline Task<> throw_wet_fuse() {
    throw std::runtime_error{"wet fuse"};
    co_return;
}

inline Task<> own_a_tidy_task(Task<> rest) {
    Slot future;
    future = spawn(guarded("task", destroy_future(&future, std::move(rest))));
    co_await Sleep{0s}; // So that the task's sleep ends first.
    co_await nap(1s, "next turn");
    co_await Sleep{1s};
}

TEST_CASE("a task that destroys its own future is destroyed when its turn is over" * new_promise *
          see("A task that destroys its own future")) {
    const Timeline expected{{1s, "still running"}, {1s, "task cleaned up"}, {1s, "next turn"}};
    check_timeline(timeline_of(own_a_tidy_task(nap(0s, "resumed"))), expected,
                   destroyed_from_inside);
    check_timeline(timeline_of(own_a_tidy_task(at_once())), expected, destroyed_from_inside);
    check_that(contains(errors_of([] { timeline_of(own_a_tidy_task(throw_wet_fuse())); }), "wet"),
               "The task threw after it had destroyed its future, and that was not reported.");
    check_that(Witness::alive == 0, "A frame of the task was never destroyed.");
}

inline Task<> ring_and_rearm(Slot* timer, int rings) {
    co_await Sleep{1s};
    if (rings > 1) {
        *timer = spawn(ring_and_rearm(timer, rings - 1));
    }
    say("ring");
}

inline Task<> own_a_timer() {
    Slot timer;
    timer = spawn(ring_and_rearm(&timer, 3));
    co_await Sleep{5s};
}

TEST_CASE("a task may assign a new task to its own future" * new_promise *
          see("A task that destroys its own future")) {
    check_timeline(timeline_of(own_a_timer()), {{1s, "ring"}, {2s, "ring"}, {3s, "ring"}});
}

// The parameter is the last owner of the task's future, so destroying the frame destroys that too.
inline Task<> keep_own_future(std::shared_ptr<Slot> /*future*/, Witness /*witness*/ = {}) {
    co_await nap(1s, "task woke");
}

inline Task<> leave_a_task_to_itself() {
    auto future = std::make_shared<Slot>();
    *future = spawn(keep_own_future(future));
    future.reset();
    co_await nap(2s, "spawner woke");
    say("frames left: " + std::to_string(Witness::alive));
}

TEST_CASE("a task may be the last owner of its own future" * new_promise *
          see("A task that destroys its own future")) {
    check_timeline(timeline_of(leave_a_task_to_itself()),
                   {{1s, "task woke"}, {2s, "spawner woke"}, {2s, "frames left: 0"}});
}

inline Task<> spawn_a_destroyer(Slot* own_future) {
    Farewell farewell{"spawner cleaned up"};
    Future<> future = spawn(guarded("task", destroy_future(own_future, nap(0s, "resumed"))));
    co_await nap(2s, "spawner woke");
}

inline Task<> own_a_spawner(Task<> (*make_spawner)(Slot*)) {
    Slot future;
    future = spawn(make_spawner(&future));
    co_await Sleep{3s};
}

TEST_CASE("a task that destroys its spawner's future can use the spawner's variables to the end" *
          new_promise * see("A task that destroys its own future")) {
    check_timeline(timeline_of(own_a_spawner(spawn_a_destroyer)),
                   {{1s, "still running"}, {1s, "task cleaned up"}, {1s, "spawner cleaned up"}},
                   destroyed_from_inside);
}

inline Task<> destroy_two_futures(Slot* first, Slot* second) {
    Farewell farewell{"task cleaned up"};
    first->reset();
    second->reset();
    co_await nap(0s, "resumed");
}

inline Task<> spawn_a_thorough_destroyer(Slot* own_future) {
    Farewell farewell{"spawner cleaned up"};
    Slot future;
    future = spawn(destroy_two_futures(own_future, &future));
    co_await nap(1s, "spawner woke");
}

TEST_CASE("a task that destroys its spawner's future and its own is destroyed before its spawner" *
          new_promise * see("A task that destroys its own future")) {
    check_timeline(timeline_of(own_a_spawner(spawn_a_thorough_destroyer)),
                   {{0s, "task cleaned up"}, {0s, "spawner cleaned up"}},
                   {.tied = "The task's destructors may use its spawner's variables, so the task "
                            "has to be destroyed first."});
}

inline Task<> spawn_two_into(Slot* older, Slot* newer) {
    *older = spawn(guarded_nap(1h, "older"));
    *newer = spawn(guarded_nap(1h, "newer"));
    co_await nap(1s, "returning");
}

TEST_CASE("the end of run stops the tasks whose futures outlive it, the newest first" *
          new_promise * see("The end of run")) {
    Slot older;
    Slot newer;
    check_timeline(timeline_of(spawn_two_into(&older, &newer)),
                   {{1s, "returning"}, {1s, "newer cleaned up"}, {1s, "older cleaned up"}},
                   {.other = "run has to return when its own task does.",
                    .missing = "run has to destroy the tasks that are left before it returns."});
    check_that(older->done(), "The future of a task that run has stopped has to be done.");
}

} // namespace checks
