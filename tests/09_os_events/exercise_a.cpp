// Exercise 09a. Write `arrives_within(int descriptor, Duration limit)`: a Task<bool> that gives
// true as soon as the descriptor is readable, and false once `limit` has passed. It reads nothing.
#include "tasks.hpp"

namespace checks {

Task<> report(int descriptor, Duration limit) {
    bool arrived = co_await arrives_within(descriptor, limit);
    say(arrived ? "arrived" : "silence");
}

TEST_CASE("input in time is noticed at once, and silence at the limit") {
    Pipe pipe;
    check_timeline(timeline_of(report(pipe.reading_end(), 3s)), {{3s, "silence"}});
    check_timeline(
        timeline_of(list_of(report(pipe.reading_end(), 3s), write_at(1217ms, &pipe, "x"))),
        {{1217ms, "arrived"}});
    check_that(pipe.read() == "x", "The input has to stay in the pipe.");
}

} // namespace checks
