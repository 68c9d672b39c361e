// The corners, which every step from here on keeps: the stack stays flat, and no task can tell how.
#pragma once

#include "foreign_task.hpp"
#include "tasks.hpp"

namespace checks {

inline Coroutine call_often(int children, const char* last_words) {
    for (int child = 0; child < children; ++child) {
        co_await at_once();
    }
    say(last_words);
}

#ifndef SINCE_results // In later steps, the cases of Part I are enough for this.
TEST_CASE("hand-overs do not make the stack grow" * see("The guard")) {
    mute_debug_prints();
    const Causes lost{.other = "A postponed coroutine was lost. Does the loop resume it, and then "
                               "look for the next, until none is left?"};
    check_timeline(timeline_of(call_often(many(), "done")), {{0s, "done"}}, lost);
    check_timeline(timeline_of(descend(std::min(many(), 100'000), 1s)), {{1s, "bottom"}}, lost);
}
#endif

TEST_CASE("unwinding the stack gives no other task a turn" * see("The guard")) {
    mute_debug_prints();
    check_timeline(timeline_of(list_of(call_often(1000, "busy"), say_at_once("other"))),
                   {{0s, "busy"}, {0s, "other"}},
                   {.tied = "A postponed coroutine has to be resumed before the turn ends, and "
                            "not through the ready queue."});
}

TEST_CASE("outside run, no hand-over is postponed" * see("The guard")) {
    mute_debug_prints();
    run(at_once());
    const char* postponed = "A coroutine was postponed when no loop was there to resume it.";
    check_timeline(record([] { start_by_hand(call_often(150, "done")); }), {{0s, "done"}},
                   {.other = postponed, .missing = postponed});
}

inline Coroutine be_resumed_by_hand(Stranger* stranger) {
    co_await awaiting(stranger, "resumed");
    co_await call_often(150, "done");
}

inline Coroutine resume_by_hand(Stranger* stranger) {
    stranger->handle.resume();
    co_await call_often(150, "done");
}

TEST_CASE("no coroutine is lost when one is resumed inside another's turn" * see("The guard")) {
    mute_debug_prints();
    Stranger stranger;
    check_timeline(timeline_of(list_of(be_resumed_by_hand(&stranger), resume_by_hand(&stranger))),
                   {{0s, "resumed"}, {0s, "done"}, {0s, "done"}},
                   {.other = "Was a postponed coroutine overwritten by the next one?"});
}

} // namespace checks
