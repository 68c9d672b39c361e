// What every step from 04 on promises about a task that awaits a task.
#pragma once

#include "tasks.hpp"

#include <array>

namespace checks {

inline Coroutine await_in_turn() {
    co_await nap(1s, "first child");
    say("frames left: " + std::to_string(Witness::alive));
    co_await Sleep{2s};
    say("parent");
    co_await nap(3s, "second child");
}

inline Coroutine await_twice() {
    std::array children{at_once()};
    for (int attempt = 0; attempt < 2; ++attempt) {
        co_await std::move(children.front());
    }
}

inline Coroutine await_children(int children) {
    for (int child = 0; child < children; ++child) {
        co_await at_once();
    }
    say("done");
}

TEST_CASE("a parent is resumed when its child has finished" * see("Who gets resumed")) {
    check_timeline(
        timeline_of(parent_of(nap(1s, "child"), "parent")), {{1s, "child"}, {1s, "parent"}},
        {.early = "The child's Sleep did not reach the loop. Is the command taken from the "
                  "innermost coroutine?",
         .overtaken = "The parent was resumed before its child had finished. Does the loop "
                      "resume the innermost coroutine?",
         .other = "Is the parent resumed when its child has finished?",
         .missing = "The chain stopped half way. Does its command come from the innermost "
                    "coroutine, and does a finished child hand over to its parent?"});
}

TEST_CASE("a grandparent waits for both" * see("Who gets resumed")) {
    check_timeline(timeline_of(parent_of(parent_of(nap(1s, "child"), "parent"), "grandparent")),
                   {{1s, "child"}, {1s, "parent"}, {1s, "grandparent"}},
                   {.overtaken =
                        "A chain of two works, and one of three does not. Is the innermost "
                        "coroutine found however far down it is?"});
}

TEST_CASE("a parent can sleep between children, whose frames are destroyed at once" *
          see("Who gets resumed")) {
    check_timeline(
        timeline_of(await_in_turn()),
        {{1s, "first child"}, {1s, "frames left: 0"}, {3s, "parent"}, {6s, "second child"}},
        {.early = "The parent's own Sleep was lost. Does it still point to its finished child?"});
}

TEST_CASE("a child's exception reaches the parent's catch" * see("A task is an awaiter")) {
    check_timeline(timeline_of(catching(parent_of(fail_on_second_turn(), "not reached"))),
                   {{0s, "caught wet fuse"}},
                   {.other = "The exception did not come out of the parent's co_await. Does "
                             "await_resume rethrow it?"});
    check_that(Witness::alive == 0, "A frame of the failed chain was never destroyed.");
}

TEST_CASE("awaiting one task twice is an error, not a crash" * see("Awaiting uses a task up")) {
    check_that(is_misuse([] { run_alone(await_twice()); }),
               "The second co_await has to throw std::logic_error.");
}

TEST_CASE("the stack does not grow with the number of children" * see("Who gets resumed")) {
    mute_debug_prints();
    check_timeline(timeline_of(await_children(many())), {{0s, "done"}});
}

TEST_CASE("a Sleep reaches the loop from any depth, on a small stack" * see("Who gets resumed")) {
    mute_debug_prints();
    check_timeline(timeline_of(parent_of(descend(std::min(many(), 100'000), 7s), "top")),
                   {{7s, "bottom"}, {7s, "top"}});
}

TEST_CASE("bang_the_bomb explodes when its ticking is over" * see("The whole bomb")) {
    check_timeline(
        timeline_of(bang_the_bomb()),
        {{0s, "tick"}, {1s, "tick"}, {2s, "tick"}, {3s, "tick"}, {4s, "tick"}, {5s, "BOOM!"}},
        {.overtaken = "It exploded before the ticking was over. Is do_ticking awaited?"});
}

} // namespace checks
