// The corners of waiting for a descriptor, and of reading lines from it.
#pragma once

#include "memory.hpp"
#include "tasks.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace checks {

inline Task<> read_once(Pipe* pipe, std::string name) {
    co_await Readable{pipe->reading_end()};
    say(name + " read " + pipe->read());
}

TEST_CASE("of two readers of one descriptor, one is resumed at a time" *
          see("Two readers of one descriptor")) {
    Pipe pipe;
    check_timeline(
        timeline_of(list_of(read_once(&pipe, "A"), read_once(&pipe, "B"),
                            write_after(1s, &pipe, "x"), write_after(2s, &pipe, "y"))),
        {{1s, "A read x"}, {2s, "B read y"}},
        always("A descriptor needs a list of readers, and only the first may be woken: if it "
               "takes all the data, the second's read blocks the loop."));
}

inline Task<> write_then_work(Pipe* pipe) {
    co_await Sleep{1s};
    pipe->write("x");
    block_for(2s);
}

TEST_CASE("after slow work, a reader is resumed before the timers that are overdue" *
          see("Input on a busy loop")) {
    Pipe pipe;
    check_timeline(timeline_of(list_of(watch(pipe.reading_end(), "input"), nap(2s, "timer"),
                                       write_then_work(&pipe))),
                   {{3s, "input"}, {3s, "timer"}},
                   {.tied = "Wake the readers first, or a timeout beats input that came in time."});
}

inline Task<> stay_busy_beside_a_reader(Pipe* pipe) {
    Future<> reader = spawn(watch(pipe->reading_end(), "input"));
    for (int turn = 0; turn < 10; ++turn) {
        co_await Sleep{0s};
    }
    say("no longer busy");
}

TEST_CASE("a task that is always ready does not starve a reader" * see("Input on a busy loop")) {
    Pipe pipe;
    pipe.write("x");
    check_timeline(timeline_of(stay_busy_beside_a_reader(&pipe)),
                   {{0s, "input"}, {0s, "no longer busy"}},
                   always("Call poll_for in every pass, also when its timeout is zero."));
}

TEST_CASE("a cancelled reader is forgotten, and the next one is not" *
          see("A reader that is stopped")) {
    Pipe pipe;
    Event never;
    int end = pipe.reading_end();
    Timeline timeline =
        timeline_of(list_of(cancel_after(1s, watch(end, "readable")), awaiting(&never, "set")));
    check_that(timeline.size() == 2 && contains(timeline[1].text, "eadlock"),
               "The loop still waited for the descriptor of the cancelled task. Is an empty list "
               "counted as a reader?");
    check_timeline(timeline_of(list_of(cancel_after(1s, watch(end, "cancelled reader")),
                                       watch(end, "other reader"), write_after(2s, &pipe, "x"))),
                   {{1s, "cancelled"}, {2s, "other reader"}});
}

TEST_CASE("a Readable in a variable keeps nothing of a task that was stopped" *
          see("A reader that is stopped")) {
    Pipe pipe;
    Readable shared{pipe.reading_end()};
    check_timeline(timeline_of(list_of(cancel_after(1s, awaiting(&shared, "readable")),
                                       write_after(2s, &pipe, "x"), nap(3s, "timer"))),
                   {{1s, "cancelled"}, {3s, "timer"}});
}

inline Task<> lose_patience_in_mid_line(Pipe* pipe) {
    LineReader reader{pipe->reading_end()};
    pipe->write("cli");
    co_await limited_to(1s, say_next_line(&reader));
    pipe->write("ck\n");
    co_await say_next_line(&reader);
}

TEST_CASE("a time limit that stops next loses no bytes" * see("A reader that is stopped")) {
    Pipe pipe;
    check_timeline(timeline_of(lose_patience_in_mid_line(&pipe)),
                   {{1s, "timed out"}, {1s, "[click]"}},
                   always("Keep half a line in the LineReader, and not in the frame of next."));
}

template <class Awaitable>
Task<> limit_a_wait_for(int descriptor) {
    if constexpr (std::is_move_constructible_v<Awaitable> &&
                  requires { finishes_within(1s, Awaitable{0}); }) {
        Task<bool> limited = finishes_within(1s, Awaitable{descriptor});
        bool in_time = co_await limited;
        say(in_time ? "readable" : "timed out");
    } else {
        say("it does not compile");
        co_return;
    }
}

TEST_CASE("a Readable can be given a time limit" * new_promise * see("A reader that is stopped")) {
    Pipe pipe;
    check_timeline(timeline_of(limit_a_wait_for<Readable>(pipe.reading_end())), {{1s, "timed out"}},
                   always("finishes_within(1s, Readable{descriptor}) has to move the Readable, so "
                          "keep the Waiter in a separate awaiter."));
}

TEST_CASE("a file and a closed descriptor are readable, and no flags are changed" *
          see("Odd descriptors")) {
    TemporaryFile file;
    int flags = flags_of(file.descriptor());
    check_timeline(
        timeline_of(list_of(watch(file.descriptor(), "file"), watch(closed_descriptor, "closed"))),
        {{0s, "file"}, {0s, "closed"}}, always("Any bit in revents is a reason to wake."));
    run(read_some(file.descriptor()));
    check_that(flags == flags_of(file.descriptor()),
               "The descriptor's flags were changed. Other processes share them.");
}

TEST_CASE("a Readable can be neither negative nor discarded" * see("Odd descriptors")) {
    check_that(is_misuse([] { run(watch(-1, "readable")); }),
               "A negative descriptor has to be refused with a std::invalid_argument.");
    check_that(refused("discarded_readable"), "Is its constructor [[nodiscard]]?");
}

inline Task<> nap_often_beside_a_reader(Pipe* pipe, int naps, std::chrono::microseconds length) {
    Future<> reader = spawn(watch(pipe->reading_end(), "readable"));
    for (int index = 0; index < naps; ++index) {
        co_await Sleep{length};
    }
}

TEST_CASE("waits of under a millisecond do not spin" * on_the_real_clock *
          see("The limits of poll")) {
    Pipe pipe;
    Cost cost = cost_of([&] { run(nap_often_beside_a_reader(&pipe, 80, 900us)); });
    check_that(cost.wall >= 72ms, "The sleeps ended early.");
    check_that(!cost.spun_through(20),
               "The loop spun. A timeout that is rounded down to 0 ms does not wait.");
}

TEST_CASE("a signal does not move a deadline" * on_the_real_clock * see("The limits of poll")) {
    Pipe pipe;
    interrupt_after(20ms);
    Cost cost = cost_of([&] { run(nap_often_beside_a_reader(&pipe, 1, 80ms)); });
    check_that(cost.wall >= 80ms, "The sleep ended when the signal came.");
}

inline Task<> break_down_in_mid_line(Pipe* pipe) {
    LineReader reader{pipe->reading_end()};
    pipe->write("123");
    co_await limited_to(1s, say_next_line(&reader));

    int folder = open(".", O_RDONLY);
    dup2(folder, pipe->reading_end()); // From now on, a read fails.
    close(folder);
    co_await say_next_line(&reader);

    TemporaryFile empty;
    dup2(empty.descriptor(), pipe->reading_end()); // From now on, a read reports the end.
    co_await say_next_line(&reader);
}

TEST_CASE("a failed read is an exception, and never the end of a line" * new_promise *
          see("A read that fails")) {
    Pipe pipe;
    check_timeline(timeline_of(break_down_in_mid_line(&pipe)),
                   {{1s, "timed out"}, {1s, "system_error"}, {1s, "system_error"}},
                   always("When read fails, read_some has to throw a std::system_error. The "
                          "LineReader has to remember that, and throw on every later call."));
}

TEST_CASE("a line of 65,536 bytes comes out whole, and a longer one is refused" * new_promise *
          see("Long lines")) {
    std::string longest(65'536, 'x');
    TemporaryFile file{longest + "\n" + longest + "x\nclick\n"};
    LineReader reader{file.descriptor()};
    check_that(run(reader.next()) == longest, "A line within the limit has lost bytes.");
    check_timeline(timeline_of(say_next_lines(&reader, 2)), {{0s, "too long"}, {0s, "[click]"}},
                   always("A line over the limit is an exception, and the next call continues "
                          "after that line's newline."));
}

template <class Reader>
void read_with_a_limit_of_five() {
    if constexpr (std::is_constructible_v<Reader, int, std::size_t>) {
        Pipe pipe;
        Reader reader{pipe.reading_end(), 5};
        check_timeline(
            timeline_of(list_of(say_next_lines(&reader, 5), write_after(1s, &pipe, "click\ntick-t"),
                                write_after(2s, &pipe, "ock, tick-tock\ntick\ntick-tock"),
                                close_after(3s, &pipe))),
            {{1s, "[click]"}, {1s, "too long"}, {2s, "[tick]"}, {2s, "too long"}, {3s, "the end"}},
            always("Throw as soon as a line is over the limit, and only once for that line. The "
                   "next call has to drop the rest of it."));
    } else {
        check_that(false, "LineReader{descriptor, limit} does not compile.");
    }
}

TEST_CASE("the caller sets the limit, and a line is refused as soon as it is over" * new_promise *
          see("Long lines")) {
    read_with_a_limit_of_five<LineReader>();
}

inline std::size_t memory_for_a_line_of(std::size_t length) {
    TemporaryFile file{std::string(length, 'x')};
    LineReader reader{file.descriptor()};
    return peak_memory_of([&] { timeline_of(say_next_lines(&reader, 2)); });
}

TEST_CASE("an endless line does not fill the memory" * see("Long lines")) {
    check_that(memory_for_a_line_of(400'000) < memory_for_a_line_of(100'000) + 100'000,
               "All of a line is kept until its end comes, however long it is.");
}

} // namespace checks
