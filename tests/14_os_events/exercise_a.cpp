// The exercise adds the name: read_exactly
#include "tasks.hpp"

namespace checks {

Task<> say_exactly(int descriptor, std::size_t size) {
    std::string bytes = co_await read_exactly(descriptor, size);
    say("[" + bytes + "]");
}

TEST_CASE("read_exactly waits for all its bytes, and holds nobody up") {
    Pipe pipe;
    check_timeline(
        timeline_of(list_of(say_exactly(pipe.reading_end(), 5), write_after(1s, &pipe, "cl"),
                            write_after(3s, &pipe, "ick"), nap(2s, "other"))),
        {{2s, "other"}, {3s, "[click]"}},
        {.other = "A read gives whatever has arrived so far. Await and read again for the rest."});
}

TEST_CASE("read_exactly leaves the rest for the next reader") {
    Pipe pipe;
    pipe.write("clickchick");
    pipe.close_writing_end();
    check_timeline(timeline_of(in_turn(say_exactly(pipe.reading_end(), 5),
                                       say_exactly(pipe.reading_end(), 5))),
                   {{0s, "[click]"}, {0s, "[chick]"}},
                   {.other = "Ask read for no more than is still missing."});
}

TEST_CASE("read_exactly gives less at the end of the input, and waits for no bytes at all") {
    Pipe pipe;
    check_timeline(timeline_of(say_exactly(pipe.reading_end(), 0)), {{0s, "[]"}});
    pipe.write("cl");
    pipe.close_writing_end();
    check_timeline(timeline_of(say_exactly(pipe.reading_end(), 5)), {{0s, "[cl]"}});
    check_timeline(timeline_of(say_exactly(200, 5)), {{0s, "[]"}});
}

} // namespace checks
