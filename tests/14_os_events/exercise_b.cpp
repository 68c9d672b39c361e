// The exercise adds the name: lines_until_silence
#include "tasks.hpp"

namespace checks {

Task<> say_burst(Pipe* pipe, std::chrono::milliseconds patience = 3s) {
    std::vector<std::string> lines = co_await lines_until_silence(pipe->reading_end(), patience);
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
        timeline_of(list_of(say_burst(&pipe), close_after(1s, &pipe))), {{1s, "lines: a b c"}},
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

TEST_CASE("it works for any patience and any lines") {
    Dice dice{seed()};
    std::chrono::milliseconds patience{1000 + dice.roll(9000)};
    std::chrono::milliseconds arrival{1 + dice.roll(999)};
    std::string line = std::to_string(dice.roll(1'000'000));
    Pipe pipe;
    check_timeline(
        timeline_of(list_of(say_burst(&pipe, patience), write_after(arrival, &pipe, line + "\n"))),
        {{arrival + patience, "lines: " + line}});
}

} // namespace checks
