// What the cases and exercises of this and later steps are built from.
#pragma once

#include "running.hpp"

#include <optional>
#include <string>
#include <system_error>

namespace checks {

/// A number that no open descriptor has.
constexpr int closed_descriptor = 200;

/// The same cause, whichever way a timeline differs.
inline Causes always(const char* cause) {
    return {cause, cause, cause, cause, cause};
}

/// Waits until a descriptor is readable, and then says so.
inline Task<> watch(int descriptor, std::string last_words) {
    co_await Readable{descriptor};
    say(last_words);
}

inline Task<> write_after(std::chrono::milliseconds length, Pipe* pipe, std::string text) {
    co_await Sleep{length};
    pipe->write(text);
}

inline Task<> close_after(std::chrono::milliseconds length, Pipe* pipe) {
    co_await Sleep{length};
    pipe->close_writing_end();
}

/// Says the reader's next line in brackets, or why there is none.
inline Task<> say_next_line(LineReader* reader) {
    try {
        std::optional<std::string> line = co_await reader->next();
        say(line ? "[" + *line + "]" : "the end");
    } catch (const std::system_error&) {
        say("system_error");
    } catch (const std::runtime_error&) {
        say("too long");
    }
}

inline Task<> say_next_lines(LineReader* reader, int count) {
    for (int line = 0; line < count; ++line) {
        co_await say_next_line(reader);
    }
}

} // namespace checks
