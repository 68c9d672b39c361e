// What every step promises about frames. PAUSE is a co_yield here, and a co_await later on.
#pragma once

#include "tasks.hpp"

#include <array>

namespace checks {

inline Coroutine count_turns(int* turns, Witness /*witness*/ = {}) {
    ++*turns;
    PAUSE;
    ++*turns;
}

TEST_CASE("a frame is destroyed with its owner" * see("01: One owner")) {
    int turns = 0;
    {
        Coroutine coroutine = count_turns(&turns);
        check_that(Witness::alive == 1, "The frame is gone while its owner still lives.");
    }
    check_that(Witness::alive == 0,
               "The frame outlived its owner. Does the destructor destroy it?");
}

TEST_CASE("a call creates a coroutine and does not start its body" * see("01: The promise")) {
    int turns = 0;
    Coroutine coroutine = count_turns(&turns);
    check_that(turns == 0, "The body ran during the call. Does initial_suspend suspend?");
}

TEST_CASE("moving hands the frame to a new owner" * see("01: One owner")) {
    static_assert(!std::is_copy_constructible_v<Coroutine>, "A copy would be a second owner.");
    int turns = 0;
    Coroutine second = [&] {
        Coroutine first = count_turns(&turns);
        return Coroutine{std::move(first)};
    }();
    if (Witness::alive != 1) {
        give_up("The old owner destroyed the frame after handing it over, so the new one would "
                "destroy it again. Does the move constructor leave the old owner empty?");
    }
    check_that(turns == 0, "Moving the owner ran the body.");
}

TEST_CASE("a coroutine goes on from where it paused, and ends once" * see("01: Resuming")) {
    int turns = 0;
    timeline_of(count_turns(&turns));
    check_that(turns == 2,
               "The loop stopped before the coroutine had finished. Does it resume again after "
               "each suspension, and can it tell a suspended coroutine from a finished one?");
    check_that(Witness::alive == 0, "The frame of a finished coroutine was never destroyed.");
}

TEST_CASE("assigning keeps the new frame and destroys the old one" * see("01: One owner")) {
    int old_turns = 0;
    int new_turns = 0;
    Coroutine coroutine = count_turns(&old_turns);
    coroutine = count_turns(&new_turns);
    check_that(Witness::alive == 1,
               "After an assignment exactly one of the two frames must be left.");
    timeline_of(std::move(coroutine));
    check_that(old_turns == 0 && new_turns == 2, "The old frame was kept, and the new one lost.");
}

TEST_CASE("an owner that was moved from has no frame to resume" * see("01: Resuming")) {
    int turns = 0;
    std::array owners{count_turns(&turns)};
    Coroutine new_owner = std::move(owners[0]);
    timeline_of(std::move(owners[0])); // It may do nothing, or throw.
    check_that(turns == 0, "The coroutine was run through its old owner.");
}

// Tells whether it suspended again. Does nothing in a rewrite that has renamed these functions.
bool take_a_turn(auto& coroutine) {
    if constexpr (requires { coroutine.next(); }) {
        return static_cast<bool>(coroutine.next());
    } else if constexpr (requires { coroutine.resume(); }) {
        return static_cast<bool>(coroutine.resume());
    } else {
        return false;
    }
}

TEST_CASE("a finished coroutine is never resumed, however often it is asked" *
          see("01: Resuming")) {
    int turns = 0;
    Coroutine coroutine = count_turns(&turns);
    take_a_turn(coroutine);
    take_a_turn(coroutine);
    check_that(!take_a_turn(coroutine), "It has finished, and claims to be suspended.");
}

TEST_CASE("an exception reaches the caller of the loop" * see("01: Resuming")) {
    Timeline timeline = timeline_of(fail_on_second_turn());
    check_that(!timeline.empty() && timeline.back().text == "error: wet fuse",
               "The coroutine threw and nobody heard of it. Does unhandled_exception keep the "
               "exception, and is it rethrown after the resume?");
    check_that(Witness::alive == 0, "The frame of a failed coroutine was never destroyed.");
}

TEST_CASE("a discarded coroutine does not compile" * see("01: One owner")) {
    check_that(
        refused(STEP_CHECKS, "discarded_coroutine"),
        "A call whose result is dropped compiles, and does nothing. Is the class [[nodiscard]]?");
}

} // namespace checks
