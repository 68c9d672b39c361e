// The idea: a task waits for a descriptor while the timers keep running.
#pragma once

#include "tasks.hpp"

#include <poll.h>
#include <unistd.h>

namespace checks {

TEST_CASE("a reader is resumed when its pipe has data" * see("Descriptors")) {
    Pipe pipe;
    check_timeline(
        timeline_of(list_of(watch(pipe.reading_end(), "readable"), write_after(2s, &pipe, "x"),
                            nap(1s, "timer"), nap(3s, "timer"))),
        {{1s, "timer"}, {2s, "readable"}, {3s, "timer"}},
        {.late = "The loop slept through the data. Does it wait in poll_for, and ask for POLLIN?",
         .overtaken =
             "A reader has to be woken when its revents is not 0, and only then. Does the loop ask "
             "poll_for for POLLIN? Does await_suspend store the handle in the waiter?",
         .other = "Does the loop give poll_for the time to the nearest deadline?"});
}

TEST_CASE("each reader is resumed for its own pipe" * see("Descriptors")) {
    Pipe first;
    Pipe second;
    check_timeline(
        timeline_of(list_of(
            watch(first.reading_end(), "first pipe"), watch(second.reading_end(), "second pipe"),
            write_after(1s, &second, "x"), write_after(2s, &first, "x"), nap(3s, "timer"))),
        {{1s, "second pipe"}, {2s, "first pipe"}, {3s, "timer"}},
        always("Each descriptor needs its own pollfd, and only those with revents are woken."));
}

TEST_CASE("waiting for a descriptor is no deadlock" * see("One wait for both")) {
    Pipe pipe;
    check_timeline(timeline_of(watch(pipe.reading_end(), "readable")), {{0s, "(asleep for ever)"}},
                   always("With only a reader left, the loop has to wait without a limit."));
}

TEST_CASE("the end of the input resumes a reader" * see("Descriptors")) {
    Pipe pipe;
    pipe.close_writing_end();
    check_timeline(timeline_of(watch(pipe.reading_end(), "readable")), {{0s, "readable"}},
                   always("Any bit in revents is a reason to wake, not only POLLIN."));
}

TEST_CASE("poll_for passes poll its timeout in milliseconds, and fills in revents" *
          on_the_real_clock * see("The clock learns to poll")) {
    Pipe pipe;
    std::array<pollfd, 1> polled{{{pipe.reading_end(), POLLIN, 0}}};
    poll_for(polled, 10ms);
    check_that(polled[0].revents == 0, "An empty pipe was reported as ready.");
    pipe.write("x");
    poll_for(polled, 1h);
    check_that(polled[0].revents != 0, "revents was not filled in. Was poll given a copy?");
}

inline Task<> say_what_is_read(int descriptor, int reads) {
    for (int count = 0; count < reads; ++count) {
        std::string bytes = co_await read_some(descriptor);
        say(bytes.size() < 20 ? "[" + bytes + "]" : std::to_string(bytes.size()) + " bytes");
    }
}

TEST_CASE("read_some waits before it reads" * see("Reading lines")) {
    std::array<int, 2> ends{};
    checked(pipe(ends.data()), "pipe");
    int never_readable = ends[1]; // A read from the writing end fails at once, and does not block.
    check_timeline(timeline_of(limited_to(1s, say_what_is_read(never_readable, 1))),
                   {{1s, "timed out"}},
                   always("read was called before there was anything to read. On real input that "
                          "blocks every task. Await Readable first."));
}

TEST_CASE("read_some returns what has arrived, and no bytes at the end" * see("Reading lines")) {
    Pipe pipe;
    check_timeline(
        timeline_of(list_of(say_what_is_read(pipe.reading_end(), 3), write_after(1s, &pipe, "cl"),
                            write_after(2s, &pipe, "ick"), close_after(3s, &pipe))),
        {{1s, "[cl]"}, {2s, "[ick]"}, {3s, "[]"}},
        always("Await Readable, read once, and return as many bytes as read reports."));
}

TEST_CASE("the lines of one read come out one by one" * see("Reading lines")) {
    Pipe pipe;
    pipe.write("click\n\nchick\n");
    LineReader reader{pipe.reading_end()};
    check_timeline(timeline_of(say_next_lines(&reader, 3)),
                   {{0s, "[click]"}, {0s, "[]"}, {0s, "[chick]"}},
                   always("Keep the bytes after the first newline in the LineReader, and look "
                          "for a line among them before reading again. A line may be empty."));
}

TEST_CASE("a line waits for its newline, or for the end of the input" * see("Reading lines")) {
    Pipe pipe;
    LineReader reader{pipe.reading_end()};
    check_timeline(timeline_of(list_of(say_next_lines(&reader, 3), write_after(1s, &pipe, "cl"),
                                       write_after(2s, &pipe, "i"),
                                       write_after(3s, &pipe, "ck\nti"), close_after(4s, &pipe))),
                   {{3s, "[click]"}, {4s, "[ti]"}, {4s, "the end"}},
                   always("Read until there is a newline or the input has ended. At the end, "
                          "what is left is the last line."));
}

} // namespace checks
