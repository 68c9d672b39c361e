// The exercise adds the name: lines_until_silence
#include "tasks.hpp"

namespace checks {

Task<> say_burst(Pipe* pipe) {
    std::vector<std::string> lines = co_await lines_until_silence(pipe->reading_end(), 3s);
    std::string text = "lines:";
    for (const std::string& line : lines) {
        text += " " + line;
    }
    say(text);
}

TEST_CASE("lines that arrive together are all collected, up to the end of the input") {
    Pipe pipe;
    pipe.write("a\nb\nc");
    check_timeline(
        timeline_of(list_of(say_burst(&pipe), after(1s, [&] { pipe.close_writing_end(); }))),
        {{1s, "lines: a b c"}},
        {.other = "A read may bring several lines, so one LineReader has to serve for them all."});
}

TEST_CASE("a line renews the patience, and half a line does not") {
    Pipe pipe;
    const char* renewed = "The limit starts again with each line, and only with a whole one.";
    check_timeline(timeline_of(list_of(say_burst(&pipe), write_after(2s, &pipe, "a\n"),
                                       write_after(4s, &pipe, "b\n"), write_after(6s, &pipe, "c"))),
                   {{7s, "lines: a b"}}, {.late = renewed, .other = renewed});
}

TEST_CASE("silence from the start gives no lines") {
    Pipe pipe;
    check_timeline(timeline_of(say_burst(&pipe)), {{3s, "lines:"}});
}

} // namespace checks
