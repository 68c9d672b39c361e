// What every step from 02 on promises about run.
#pragma once

#include "tasks.hpp"

namespace checks {

inline Coroutine pause_often(int pauses, std::string last_words) {
    for (int pause = 0; pause < pauses; ++pause) {
        PAUSE;
    }
    say(last_words);
}

TEST_CASE("run resumes a task as often as it takes" * see("The loop")) {
    for (int pauses : {0, 1, 17}) {
        check_timeline(timeline_of(pause_often(pauses, "done")), {{0s, "done"}},
                       {.missing = "run returned while the task was still suspended. Does its loop "
                                   "resume again until the task has finished?"});
    }
}

TEST_CASE("run can be called again, even after an error" * see("The loop")) {
    timeline_of(fail_on_second_turn());
    check_timeline(timeline_of(pause_often(1, "again")), {{0s, "again"}});
}

TEST_CASE("the stack does not grow with the number of awaits" * see("The loop")) {
    mute_debug_prints();
    check_timeline(timeline_of(pause_often(many(), "done")), {{0s, "done"}});
}

} // namespace checks
