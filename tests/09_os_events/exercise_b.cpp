// Exercise 09b. Write `read_exactly(int descriptor, std::size_t size)`: a Task<std::string> that
// gives the next `size` bytes, however they are split up as they arrive, or fewer if the input ends
// first. It must not take a byte more, nor hold up other tasks.
#include "tasks.hpp"

namespace checks {

Task<> report(int descriptor, std::size_t size) {
    std::string bytes = co_await read_exactly(descriptor, size);
    say("read " + bytes);
}

TEST_CASE("pieces are put together while other tasks run") {
    Pipe pipe;
    check_timeline(
        timeline_of(list_of(report(pipe.reading_end(), 5), write_at(1s, &pipe, "cl"),
                            nap(2s, "timer"), write_at(3s, &pipe, "ickchick"))),
        {{2s, "timer"}, {3s, "read click"}},
        {.other = "A read gives what is there, which may be less or more than you need."});
    check_that(pipe.read() == "chick", "It took bytes that belong to the next reader.");
}

TEST_CASE("the end of input gives what there was") {
    TemporaryFile file{"tick"};
    check_timeline(timeline_of(report(file.descriptor(), 100)), {{0s, "read tick"}});
}

} // namespace checks
