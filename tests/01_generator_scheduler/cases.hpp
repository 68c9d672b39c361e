// What every step promises about frames. PAUSE is a co_yield here, and a co_await later on.
#pragma once

#include "tasks.hpp"

#include <array>
#include <memory>

namespace checks {

inline Coroutine count_turns(int* turns, Witness /*witness*/ = {}) {
    ++*turns;
    PAUSE;
    ++*turns;
}

TEST_CASE("a frame is destroyed with its owner" * see("One owner")) {
    int turns = 0;
    {
        Coroutine coroutine = count_turns(&turns);
        check_that(Witness::alive == 1, "The frame was destroyed while its owner still lives.");
    }
    check_that(Witness::alive == 0,
               "The frame outlived its owner. Does the destructor destroy it?");
}

template <class Promise>
constexpr bool has_return_void = requires(Promise promise) { promise.return_void(); };

TEST_CASE("a body may run off its end" * see("The promise")) {
    check_that(has_return_void<std::coroutine_traits<Coroutine>::promise_type>,
               "The promise has no return_void. A body that then reaches its closing brace has "
               "undefined behaviour, and no compiler warns of it.");
}

TEST_CASE("a call creates a coroutine and does not start its body" * see("The promise")) {
    int turns = 0;
    Coroutine coroutine = count_turns(&turns);
    check_that(turns == 0, "The body ran during the call. Does initial_suspend suspend?");
}

TEST_CASE("moving hands the frame to a new owner" * see("One owner")) {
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

TEST_CASE("a coroutine is resumed where it was suspended, and ends once" * see("Resuming")) {
    int turns = 0;
    timeline_of(count_turns(&turns));
    check_that(turns == 2,
               "The loop stopped before the coroutine had finished. Does it resume again after "
               "each suspension, and can it tell a suspended coroutine from a finished one?");
    check_that(Witness::alive == 0, "The frame of a finished coroutine was never destroyed.");
}

// An owner need not allow assignment. If it does not, it is replaced the long way round.
template <class Owner>
void assign(Owner& owner, Owner replacement) {
    if constexpr (std::is_move_assignable_v<Owner>) {
        owner = std::move(replacement);
    } else {
        std::destroy_at(&owner);
        std::construct_at(&owner, std::move(replacement));
    }
}

TEST_CASE("assigning keeps the new frame and destroys the old one" * see("One owner")) {
    int old_turns = 0;
    int new_turns = 0;
    Coroutine coroutine = count_turns(&old_turns);
    assign(coroutine, count_turns(&new_turns));
    check_that(Witness::alive == 1,
               "After an assignment exactly one of the two frames must be left.");
    timeline_of(std::move(coroutine));
    check_that(old_turns == 0 && new_turns == 2, "The old frame was kept, and the new one lost.");
}

TEST_CASE("an owner that was moved from has no frame to resume" * see("Resuming")) {
    int turns = 0;
    std::array owners{count_turns(&turns)};
    Coroutine new_owner = std::move(owners[0]);
    timeline_of(std::move(owners[0])); // It may do nothing, or throw.
    check_that(turns == 0, "The coroutine was run through its old owner.");
}

#ifndef SINCE_ready_queue
TEST_CASE("a finished coroutine is never resumed, however often it is asked" * see("Resuming")) {
    int turns = 0;
    Coroutine coroutine = count_turns(&turns);
    take_a_turn(coroutine);
    take_a_turn(coroutine);
    check_that(turns == 2, "Two turns did not take a coroutine with one pause to its end.");
    check_that(!take_a_turn(coroutine), "It has finished, and claims to be suspended.");
}
#endif

TEST_CASE("an exception reaches the caller of the loop" * see("Resuming")) {
    Timeline timeline = timeline_of(fail_on_second_turn());
    check_that(!timeline.empty() && timeline.back().text == "error: wet fuse",
               "The coroutine threw and the exception was lost. Does unhandled_exception keep the "
               "exception, and is it rethrown after the resume?");
    check_that(Witness::alive == 0, "The frame of a failed coroutine was never destroyed.");
}

TEST_CASE("a discarded coroutine does not compile" * see("One owner")) {
    check_that(
        refused("discarded_coroutine"),
        "A call whose result is dropped compiles, and does nothing. Is the class [[nodiscard]]?");
}

} // namespace checks
