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

TEST_CASE("a timeout asks its own function to stop, and no other") {
    check_timeline(
        timeline_of(list_of(limited_to(2s, in_turn(nap(500ms, "start"),
                                                   offload_stoppable(search_for_five_seconds))),
                            offload_stoppable(search_for_five_seconds))),
        {{500ms, "start"}, {2s, "timed out"}, {2500ms, "gave up"}, {5s, "found it"}},
        {.overtaken = "The flag was never set. A cancelled task runs only its destructors."});
}

} // namespace checks
