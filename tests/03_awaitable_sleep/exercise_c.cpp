// The exercise adds the name: Elapsed
#include "tasks.hpp"

namespace checks {

Task stopwatch(std::vector<Duration> pauses) {
    for (Duration pause : pauses) {
        co_await Sleep{pause};
        Duration so_far = co_await Elapsed{};
        say(std::to_string(so_far / 1ms) + " ms so far");
    }
}

TEST_CASE("the loop tells how long it has waited") {
    check_timeline(
        timeline_of(stopwatch({0s, 2s, 500ms})),
        {{0s, "0 ms so far"}, {2s, "2000 ms so far"}, {2500ms, "2500 ms so far"}},
        {.other = "Does the loop write its reply into the command, and await_resume return it?"});
    check_timeline(timeline_of(stopwatch({7ms})), {{7ms, "7 ms so far"}},
                   {.other = "Each call of run counts from zero."});
}

Task work_then_ask() {
    co_await Sleep{1500us};
    block_for(1s); // Stands for a long computation.
    Duration so_far = co_await Elapsed{};
    say(std::to_string(so_far / 1us) + " us so far");
}

TEST_CASE("only the delays count, and in full") {
    static_assert(std::derived_from<Elapsed, EventLoopCommand>, "Elapsed has to be a command.");
    check_timeline(timeline_of(work_then_ask()), {{1s + 1500us, "1500 us so far"}},
                   {.other = "Add up the delays as Durations, and read no clock."});
}

TEST_CASE("the delays are drawn") {
    Dice dice{seed()};
    std::vector<Duration> pauses;
    Timeline expected;
    Duration sum{};
    for (int count = 4 + dice.roll(3); count > 0; --count) {
        sum += pauses.emplace_back(1ms * dice.roll(5000));
        expected.push_back({sum, std::to_string(sum / 1ms) + " ms so far"});
    }
    check_timeline(timeline_of(stopwatch(pauses)), expected);
}

} // namespace checks
