// What every step from 09 on promises about descriptors.
#pragma once

#include "08_cancellation/cases.hpp"

namespace checks {

inline Task<> watch(int descriptor, std::string last_words) {
    co_await Readable{descriptor};
    say(last_words);
}

TEST_CASE("a reader wakes when its own pipe has data, and timers go on meanwhile" *
          see("09: One call for both")) {
    Pipe first;
    Pipe second;
    check_timeline(
        timeline_of(list_of(watch(first.reading_end(), "first pipe"),
                            watch(second.reading_end(), "second pipe"), write_at(2s, &second, "x"),
                            write_at(3s, &first, "x"), nap(1s, "timer"))),
        {{1s, "timer"}, {2s, "second pipe"}, {3s, "first pipe"}},
        {.overtaken = "A reader woke with nothing to read. Are only those with revents woken?",
         .other = "The loop gave up while a reader was still waiting."});
}

TEST_CASE("two tasks that wait on one descriptor both wake" * see("09: One call for both")) {
    Pipe pipe;
    check_timeline(timeline_of(list_of(watch(pipe.reading_end(), "one"),
                                       watch(pipe.reading_end(), "two"), write_at(1s, &pipe, "x"))),
                   {{1s, "one"}, {1s, "two"}},
                   {.overtaken = "A descriptor needs a list of waiters, not one."});
}

TEST_CASE("after slow work, a reader goes before the timers that are overdue" *
          see("09: One call for both")) {
    Pipe pipe;
    auto write_then_work = [](Pipe* target) -> Task<> {
        co_await write_at(1s, target, "x");
        block_for(2s);
    };
    check_timeline(
        timeline_of(
            list_of(watch(pipe.reading_end(), "input"), nap(2s, "timer"), write_then_work(&pipe))),
        {{3s, "input"}, {3s, "timer"}},
        {.overtaken = "Wake the readers first, or a timeout beats input that came in time."});
}

TEST_CASE("an endless zero sleep does not starve a reader" * see("09: One call for both")) {
    Pipe pipe;
    pipe.write("x");
    bool stop = false;
    Timeline timeline = timeline_of(
        list_of(set_after(watch(pipe.reading_end(), "served"), &stop), spin_until(&stop)));
    check_that(timeline.size() == 1 && timeline[0].time < 5ms, "The reader was kept waiting.");
}

TEST_CASE("the end of input, a file and a closed descriptor all wake a reader" *
          see("09: One call for both")) {
    Pipe pipe;
    pipe.close_writing_end();
    TemporaryFile file;
    int flags = flags_of(pipe.reading_end());
    check_timeline(timeline_of(list_of(watch(pipe.reading_end(), "woke"),
                                       watch(file.descriptor(), "woke"), watch(200, "woke"))),
                   {{0s, "woke"}, {0s, "woke"}, {0s, "woke"}});
    check_that(flags == flags_of(pipe.reading_end()),
               "The descriptor's flags were changed. Other processes share them.");
    check_that(is_misuse([] { run(watch(-1, "woke")); }),
               "A negative descriptor has to be refused.");
}

TEST_CASE("a cancelled reader is forgotten, and its neighbour is not" * see("09: Readable")) {
    Pipe pipe;
    check_timeline(timeline_of(cancel_at(1s, watch(pipe.reading_end(), "woke"))),
                   {{1s, "cancelled"}});
    check_timeline(
        timeline_of(list_of(cancel_at(1s, watch(pipe.reading_end(), "woke")),
                            watch(pipe.reading_end(), "neighbour"), write_at(2s, &pipe, "x"))),
        {{1s, "cancelled"}, {2s, "neighbour"}});
}

TEST_CASE("a discarded Readable does not compile" * see("09: Readable")) {
    check_that(refused(STEP_CHECKS, "discarded_readable"), "Is its constructor [[nodiscard]]?");
}

TEST_CASE("waits of under a millisecond do not spin" * on_the_real_clock *
          see("09: The clock learns to poll")) {
    auto main = [](int descriptor) -> Task<> {
        Future<> reader = spawn(watch(descriptor, "woke"));
        for (int naps = 0; naps < 80; ++naps) {
            co_await Sleep{900us};
        }
        reader.cancel();
    };
    Pipe pipe;
    Cost cost = cost_of([&] { run(main(pipe.reading_end())); });
    check_that(cost.wall >= 72ms, "The sleeps ended early.");
    check_that(!cost.spun_through(20),
               "The loop spun. A timeout that is rounded down to 0 ms does not wait.");
}

TEST_CASE("a signal does not move a deadline" * on_the_real_clock *
          see("09: The clock learns to poll")) {
    Pipe pipe;
    interrupt_after(20ms);
    Cost cost = cost_of([&] {
        run_together(list_of(watch(pipe.reading_end(), "woke"), write_at(80ms, &pipe, "x")));
    });
    check_that(cost.wall >= 80ms, "The sleep ended when the signal came.");
}

} // namespace checks
