// The exercise adds the name: offload_stoppable
#include "tasks.hpp"

#include <atomic>

namespace checks {

void search_for_five_seconds(const std::atomic<bool>& stop) {
    for (int second = 0; second < 5 && !stop; ++second) {
        block_for(1s);
    }
    say(stop ? "gave up" : "found it");
}

TEST_CASE("a function that is awaited to its end is never asked to stop") {
    check_timeline(
        timeline_of(list_of(offload_stoppable(search_for_five_seconds), nap(1s, "tick"))),
        {{1s, "tick"}, {5s, "found it"}});
}

Task<> search_for_a_while() {
    co_await nap(500ms, "start");
    bool in_time = co_await finishes_within(2500ms, offload_stoppable(search_for_five_seconds));
    say(in_time ? "in time" : "timed out");
}

TEST_CASE("a timeout asks its own function to stop, and no other") {
    check_timeline(
        timeline_of(list_of(search_for_a_while(), offload_stoppable(search_for_five_seconds))),
        {{500ms, "start"}, {3s, "timed out"}, {3500ms, "gave up"}, {5s, "found it"}},
        {.overtaken = "The flag was never set. A cancelled task runs only its destructors."});
}

} // namespace checks
