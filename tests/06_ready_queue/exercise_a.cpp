// The exercise adds the name: SleepUntil
#include "tasks.hpp"

namespace checks {

Task wake_at(TimePoint deadline, std::string last_words, std::chrono::seconds work = 0s) {
    SleepUntil sleep{deadline};
    block_for(work);
    co_await sleep;
    say(last_words);
}

// The moment that a timeline counts as this long after its start.
TimePoint at(std::chrono::seconds offset) {
    return now() - virtual_clock.time + offset;
}

TEST_CASE("each SleepUntil ends at its own moment") {
    check_timeline(timeline_of(list_of(wake_at(at(3s), "late"), wake_at(at(1s), "early"))),
                   {{1s, "early"}, {3s, "late"}},
                   {.overtaken = "Does the awaiter block? It has to leave the wait to the loop."});
}

TEST_CASE("work before the co_await does not move the moment") {
    check_timeline(timeline_of(wake_at(at(3s), "woke", 2s)), {{3s, "woke"}},
                   {.late = "The delay was worked out too soon. Keep the moment, and read the "
                            "clock in await_suspend."});
}

TEST_CASE("a moment in the past acts like a zero sleep") {
    for (TimePoint past : {at(-5s), TimePoint::min()}) {
        check_timeline(timeline_of(list_of(nap(0s, "first"), wake_at(past, "second"))),
                       {{0s, "first"}, {0s, "second"}},
                       {.tied = "The task jumped the queue. It has to suspend, with a delay of "
                                "zero and no less."});
    }
}

TEST_CASE("any moment will do") {
    Dice dice{seed()};
    std::chrono::seconds work{dice.roll(100)};
    std::chrono::seconds moment = work + std::chrono::seconds{1 + dice.roll(1000)};
    check_timeline(timeline_of(wake_at(at(moment), "woke", work)), {{moment, "woke"}});
}

} // namespace checks
