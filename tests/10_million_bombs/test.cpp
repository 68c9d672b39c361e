#include "09_os_events/cases.hpp"

namespace checks {

Task<> note_lateness(std::vector<Time> lengths, std::vector<Time>* lateness) {
    for (Time length : lengths) {
        TimePoint due = now() + length;
        co_await Sleep{length};
        lateness->push_back(now() - due);
    }
}

TEST_CASE("a bucket wakes nobody early, and nobody a millisecond late" * see("10: Buckets")) {
    Dice dice{1};
    std::vector<Time> lateness;
    std::vector<Task<>> sleepers;
    while (sleepers.size() < 500) {
        // The second sleep is so short that it may join the bucket that is being emptied.
        std::vector lengths{Time{dice.roll(5'000'000)}, Time{dice.roll(300'000)}};
        sleepers.push_back(note_lateness(lengths, &lateness));
    }
    run_together(std::move(sleepers));
    check_that(std::ranges::min(lateness) >= 0s,
               "A sleep ended early. Is a bucket due at the latest of its deadlines?");
    check_that(std::ranges::max(lateness) < 1ms, "A sleep ended late. Are the buckets too wide?");
}

TEST_CASE("half of all sleeps end within 250 microseconds, in a crowd of any size" *
          see("10: Fewer wake-ups")) {
    for (std::size_t crowd : {30, 100, 1'000}) {
        Dice dice{2};
        std::vector<Time> lateness;
        std::vector<Task<>> sleepers;
        while (sleepers.size() < crowd) {
            sleepers.push_back(note_lateness({Time{dice.roll(10'000'000)}}, &lateness));
        }
        run_together(std::move(sleepers));
        check_that(2 * std::ranges::count_if(lateness, [](Time late) { return late < 250us; }) >
                       std::ssize(lateness),
                   "Most sleeps ended later. Does a full bucket wait for one that is no fuller?");
    }
}

Task<> work_then_nap(Time pause, Time work, Time length, std::string text) {
    co_await Sleep{pause};
    block_for(work);
    co_await nap(length, text);
}

TEST_CASE("distant sleepers wake on time and in order, whenever the others join them" *
          see("10: Distant deadlines")) {
    // All are due at 9s. The second is still working when the first one's stop comes.
    check_timeline(
        timeline_of(gather(list_of(work_then_nap(2s, 0s, 7s, "first"),
                                   work_then_nap(3s, 5500ms, 500ms, "second"),
                                   work_then_nap(8750ms, 0s, 250ms, "third")))),
        {{9s, "first"}, {9s, "second"}, {9s, "third"}},
        {.overtaken = "Did a sleeper go straight to its deadline while others waited at the stop?",
         .other = "Is a job that has only reached its stop filed again, under its deadline?"});
}

TEST_CASE("a distant sleeper can be cancelled before its stop and after it" *
          see("10: Distant deadlines")) {
    auto main = []() -> Task<> {
        Future<> before = spawn(nap(9s, "cancelled before"));
        Future<> after = spawn(nap(9s, "cancelled after"));
        spawn(nap(9s, "left alone"));
        co_await Sleep{1s};
        before.cancel();
        co_await Sleep{7900ms};
        after.cancel();
    };
    check_timeline(timeline_of(main()), {{9s, "left alone"}});
}

TEST_CASE("a zero sleep does not wait for a bucket" * see("10: Buckets")) {
    std::vector<Time> others;
    std::vector<Time> lateness;
    block_for(10us);
    run_together(list_of(note_lateness({20us}, &others), note_lateness({0s}, &lateness)));
    check_that(lateness.at(0) == 0s, "It was due at once, and waited.");
}

TEST_CASE("cancelling sleepers leaves the rest of their bucket in order" * see("10: Buckets")) {
    auto main = []() -> Task<> {
        Future<> first = spawn(nap(2s, "first"));
        spawn(nap(2s, "second"));
        Future<> third = spawn(nap(2s, "third"));
        spawn(nap(2s, "fourth"));
        co_await Sleep{1s};
        first.cancel();
        third.cancel();
    };
    check_timeline(
        timeline_of(main()), {{2s, "second"}, {2s, "fourth"}},
        {.overtaken = "Did the first removal move the others, and spoil their tickets?"});
}

TEST_CASE("deadlines that share a shortcut do not share a bucket" * see("10: Shortcuts")) {
    // 16,384 stretches apart. The first sleeper has no earlier timer, so it makes no stop.
    const Time lap = 16'384 * 200us;
    std::vector<Time> lateness;
    run_together(list_of(note_lateness({1ms + lap}, &lateness), note_lateness({1ms}, &lateness),
                         note_lateness({1ms + lap}, &lateness)));
    check_that(std::ranges::max(lateness) < 1ms,
               "A sleep ended seconds late. Does the shortcut lead to another stretch's bucket?");
}

TEST_CASE("a stretch can be used again after its bucket has gone" * see("10: Shortcuts")) {
    auto main = []() -> Task<> {
        Future<> first = spawn(nap(500ms, "cancelled"));
        co_await Sleep{250ms};
        first.cancel();
        co_await nap(250ms, "woke");
    };
    check_timeline(timeline_of(main()), {{500ms, "woke"}});
}

TEST_CASE("the program counts every tick and explosion" * of_the_program) {
    Timeline timeline = record_program({{STEP_CHECKS "/program", "1000"}});
    check_that(timeline.size() == 2 && contains(timeline[1].text, "CPU") &&
                   contains(timeline[1].text, "memory"),
               "Expected the counts, then the CPU time and memory. It printed:\n" +
                   to_text(timeline));
    check_program({timeline[0]}, {{2500ms, "5000 ticks, 1000 bombs exploded"}});
}

TEST_CASE("white space around the count does no harm" * of_the_program) {
    Timeline timeline = record_program({{STEP_CHECKS "/program", " 1 \r"}});
    check_that(!timeline.empty() && timeline[0].text == "5 ticks, 1 bombs exploded",
               "Expected one bomb. It printed:\n" + to_text(timeline));
}

TEST_CASE("a count that is not a positive number, or too large, gets one line" * of_the_program) {
    for (const char* count : {"0", "-3", "", "many", "1e6", "2.5", "1,000", "1 000", "5000001",
                              "99999999999999999999"}) {
        Outcome outcome = run_program({{STEP_CHECKS "/program", count}, 2s});
        check_that(outcome.ending == Ending::exited && outcome.code != 0 &&
                       outcome.output.empty() && lines_of(outcome.errors).size() == 1,
                   std::string{"The count \""} + count +
                       "\" was not refused in one line on standard error.");
    }
}

} // namespace checks
