// The exercise adds the name: now
#include "tasks.hpp"

namespace checks {

Task work_after(Duration pause, Duration work) {
    co_await Sleep{pause};
    block_for(work);
    co_await nap(1s, "worker rested");
}

TEST_CASE("one task's work does not lengthen another's sleep") {
    check_timeline(timeline_of(list_of(nap(3s, "on time"), work_after(1s, 700ms))),
                   {{2700ms, "worker rested"}, {3s, "on time"}},
                   {.early = "The worker's own sleep begins after its work.",
                    .late = "Is the time of each turn taken off the sleepers?"});
}

TEST_CASE("a sleeper that is overdue wakes as soon as the work is over") {
    check_timeline(
        timeline_of(list_of(nap(2s, "overdue"), nap(7s, "on time"), work_after(1s, 4s))),
        {{5s, "overdue"}, {6s, "worker rested"}, {7s, "on time"}},
        {.late = "A timeout that goes below zero gives time back to the other sleepers."});
}

Task work_and_finish(Duration pause, Duration work) {
    co_await Sleep{pause};
    block_for(work);
}

TEST_CASE("the work of a task's last turn counts too") {
    check_timeline(timeline_of(list_of(work_and_finish(1s, 700ms), nap(3s, "on time"))),
                   {{3s, "on time"}}, {.late = "Is a turn timed even if the task finishes in it?"});
}

TEST_CASE("the now() in clock.cpp reads the steady clock" * on_the_real_clock) {
    auto before = std::chrono::steady_clock::now();
    auto moment = now();
    check_that(before <= moment && moment <= std::chrono::steady_clock::now(),
               "now() has to return std::chrono::steady_clock::now().");
}

} // namespace checks
