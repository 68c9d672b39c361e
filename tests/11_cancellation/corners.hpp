// The corners of cancelling: from odd places, at odd moments, and of very deep chains.
#pragma once

#include "random_tree.hpp"
#include "tasks.hpp"

namespace checks {

inline Task<> destroy_while_awaited() {
    Slot future = spawn(nap(2s, "task woke"));
    Future<> waiter = spawn(say_outcome(&*future));
    co_await Sleep{1s};
    future.reset();
    co_await waiter;
}

TEST_CASE("to a task that awaits it, a future that is destroyed early was cancelled" *
          see("Cancelling at any moment")) {
    check_timeline(timeline_of(destroy_while_awaited()), {{1s, "was cancelled"}},
                   {.other = "The task that awaits the future has to get a CancelledError."});
}

inline Task<> cancel_and_destroy() {
    Slot future = spawn(guarded_nap(2s, "task"));
    co_await Sleep{1s};
    future->cancel();
    future->cancel();
    future.reset();
    say("future destroyed");
}

TEST_CASE("a future that is destroyed straight after cancel does not wait for the turn to end" *
          see("Cancelling at any moment")) {
    check_timeline(timeline_of(cancel_and_destroy()),
                   {{1s, "task cleaned up"}, {1s, "future destroyed"}},
                   {.tied = "The task may use its owner's variables, so it cannot outlive them."});
}

inline Task<> cancel_an_empty_future() {
    Slot first = spawn(nap(1s, "task woke"));
    Future<> second = std::move(*first);
    first->cancel();
    co_await say_outcome(&second);
}

TEST_CASE("a future that was moved from has nothing to cancel" * see("Cancelling at any moment")) {
    check_timeline(timeline_of(cancel_an_empty_future()), {{1s, "task woke"}, {1s, "finished"}});
}

inline Task<> cancel_and_return(Slot* future) {
    co_await Sleep{1s};
    (*future)->cancel();
    say("still running");
}

inline Task<> spawn_a_canceller(Slot* own_future) {
    Farewell farewell{"owner cleaned up"};
    Future<> canceller = spawn(cancel_and_return(own_future));
    co_await nap(2s, "owner woke");
}

inline Task<> await_one_that_is_given_its_future(Task<> (*make_task)(Slot*)) {
    Slot future;
    future = spawn(make_task(&future));
    co_await say_outcome(&*future);
}

TEST_CASE("a task may cancel its owner, or cancel itself and then return" *
          see("Cancelling at any moment")) {
    check_timeline(timeline_of(await_one_that_is_given_its_future(spawn_a_canceller)),
                   {{1s, "still running"}, {1s, "owner cleaned up"}, {1s, "was cancelled"}});
    check_timeline(timeline_of(await_one_that_is_given_its_future(cancel_and_return)),
                   {{1s, "still running"}, {1s, "was cancelled"}},
                   {.other = "A task that has cancelled itself counts as cancelled, even if it "
                             "returns in the same turn."});
}

inline Task<> cancel_from_a_destructor() {
    Future<> second = spawn(guarded_nap(1h, "second"));
    Future<>* own_future = nullptr;
    auto cancel_both = [&] {
        own_future->cancel();
        second.cancel();
    };
    Future<> first = spawn(on_the_way_out(cancel_both, nap(1h, "woke")));
    own_future = &first;
    Future<> other = spawn(nap(1s, "next turn"));
    co_await Sleep{1s};
    first.cancel();
    co_await other;

    Future<> last = spawn(on_the_way_out(cancel_both, nap(1h, "woke")));
    own_future = &last;
    co_await Sleep{1s};
} // `last` is cancelled while it is being destroyed.

TEST_CASE("a destructor may cancel any task, its own included" * see("Cancelling at any moment")) {
    check_timeline(timeline_of(cancel_from_a_destructor()),
                   {{1s, "second cleaned up"}, {1s, "next turn"}},
                   {.tied = "A task that a destructor cancels has to be destroyed before the next "
                            "turn too."});
}

inline Task<> spawn_into(Slot* future) {
    *future = spawn(nap(1h, "task woke"));
    co_await Sleep{1s};
}

TEST_CASE("a future that outlives run was cancelled" * new_promise *
          see("Cancelling at any moment")) {
    Slot future;
    run(spawn_into(&future));
    check_timeline(timeline_of(say_outcome(&*future)), {{0s, "was cancelled"}},
                   {.other = "The end of run has to cancel the tasks that are left."});
    future->cancel(); // With no loop running, this has nothing to do.
}

TEST_CASE("a deep sleeping chain is destroyed on a small stack" * see("Destroying a deep chain")) {
    mute_debug_prints();
    int depth = std::min(many(), 100'000);
    check_timeline(timeline_of(cancel_after(1s, descend(depth, 1h))), {{1s, "cancelled"}});
    check_that(Witness::alive == 0, "Some frames of the chain were never destroyed.");
}

inline void play_random_trees(RandomTree::Owners owners) {
    for (int seed = 1; seed <= many() / 100; ++seed) {
        std::string problem = RandomTree{static_cast<unsigned>(seed), owners}.play();
        check_that(problem.empty(), "With seed " + std::to_string(seed) + ": " + problem);
    }
}

TEST_CASE("random trees of tasks keep every promise" * at_random *
          see("Cancelling at any moment")) {
    play_random_trees(RandomTree::Owners::are_kept);
}

TEST_CASE("random trees keep every promise when tasks destroy their owners" * new_promise *
          at_random * see("spawn: A task that destroys its own future")) {
    play_random_trees(RandomTree::Owners::are_destroyed_from_inside);
}

} // namespace checks
