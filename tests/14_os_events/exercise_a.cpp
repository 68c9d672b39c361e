// The exercise adds the name: read_exactly
#include "tasks.hpp"

namespace checks {

Task<> say_exactly(int descriptor, std::size_t size) {
    std::string bytes = co_await read_exactly(descriptor, size);
    say("[" + bytes + "]");
}

TEST_CASE("read_exactly waits for all its bytes, and holds up no other task") {
    Pipe pipe;
    check_timeline(
        timeline_of(list_of(say_exactly(pipe.reading_end(), 5), write_after(1s, &pipe, "cl"),
                            write_after(3s, &pipe, "ick"), nap(2s, "other"))),
        {{2s, "other"}, {3s, "[click]"}},
        {.other =
             "A read returns whatever has arrived so far. Await and read again for the rest."});
}

TEST_CASE("read_exactly leaves the rest for the next reader") {
    Pipe pipe;
    pipe.write("clickchick");
    pipe.close_writing_end();
    check_timeline(timeline_of(say_exactly(pipe.reading_end(), 5)), {{0s, "[click]"}});
    check_that(pipe.read() == "chick", "Ask read for no more than is still missing.");
}

TEST_CASE("read_exactly returns less at the end of the input, and waits for no bytes at all") {
    Pipe pipe;
    check_timeline(timeline_of(say_exactly(pipe.reading_end(), 0)), {{0s, "[]"}});
    pipe.write("cl");
    pipe.close_writing_end();
    check_timeline(timeline_of(say_exactly(pipe.reading_end(), 5)), {{0s, "[cl]"}});
}

TEST_CASE("read_exactly cuts any bytes into pieces of any size") {
    Dice dice{seed()};
    std::string text;
    for (int count = 0; count < 30'000; ++count) {
        text += static_cast<char>(dice.roll(256));
    }
    TemporaryFile file{text};
    for (std::size_t start = 0; start < text.size();) {
        auto size = static_cast<std::size_t>(dice.roll(9000)) + 1;
        check_that(run(read_exactly(file.descriptor(), size)) == text.substr(start, size),
                   "The " + std::to_string(size) + " bytes from position " + std::to_string(start) +
                       " came out wrong. A byte may be '\\0', and the size may be large.");
        start += size;
    }
}

bool throws_system_error(Task<std::string> reading) {
    try {
        run(std::move(reading));
        return false;
    } catch (const std::system_error&) {
        return true;
    }
}

TEST_CASE("read_exactly reports a failed read as read_some does") {
    check_that(throws_system_error(read_exactly(closed_descriptor, 5)) ==
                   throws_system_error(read_some(closed_descriptor)),
               "A read that returns -1 is not the end of the input. Throw a std::system_error.");
}

} // namespace checks
