// What every step from 05 on promises about tasks that run side by side.
#pragma once

#include "model.hpp"
#include "tasks.hpp"

namespace checks {

inline Coroutine follow(Script script, std::string name) {
    for (std::chrono::milliseconds length : script) {
        co_await Sleep{length};
        say(name);
    }
}

constexpr const char* ties_out_of_order =
    "Tasks with equal deadlines woke out of order: the first asleep has to be the first awake. "
    "Does "
    "a task that falls asleep go to the back? A heap or std::sort keeps no order among equals, so "
    "there a counter has to break the tie.";

TEST_CASE("with no tasks the loop returns at once" * see("The loop")) {
    check_timeline(timeline_of(std::vector<Coroutine>{}), {});
}

TEST_CASE("sleeps overlap, and the nearest ends first" * see("The nearest timeout")) {
    check_timeline(
        timeline_of(list_of(nap(3s, "slow"), nap(1s, "quick"), nap(2s, "middle"))),
        {{1s, "quick"}, {2s, "middle"}, {3s, "slow"}},
        {.early = "A task woke with time still left. Are only those that are due resumed?",
         .late = "The sleeps added up. Does the time waited count for every sleeper?",
         .overtaken = "A longer sleep ended first. Does the loop wait for the nearest "
                      "timeout, and resume only the tasks that are due?",
         .missing = "A sleeper was dropped. Does every unfinished task stay in the loop?"});
}

TEST_CASE("of two tasks due at once, the first asleep is the first awake" * see("The loop")) {
    check_timeline(
        timeline_of(list_of(follow({1s, 1s}, "twice"), nap(2s, "once"), nap(2s, "also once"))),
        {{1s, "twice"}, {2s, "once"}, {2s, "also once"}, {2s, "twice"}},
        {.other = "Was a sleeper lost? The loop has to keep two sleepers with one deadline.",
         .tied = ties_out_of_order});
}

TEST_CASE("a negative sleep does not turn the clock back" *
          see("awaitable_sleep: Any length of time")) {
    check_timeline(timeline_of(list_of(nap(1s, "second"), nap(-5s, "first"))),
                   {{0s, "first"}, {1s, "second"}});
}

// A copy of Part I may be older than this promise, so there only the course's own code is held to
// it.
#if defined(SINCE_ready_queue) || defined(STRICT_CHECKS)
TEST_CASE("a task that sleeps for ever holds up no other" *
          see("awaitable_sleep: Any length of time")) {
    check_timeline(timeline_of(list_of(parent_of(nap(std::chrono::seconds::max(), "never"), "no"),
                                       follow({1s, 2s}, "awake"))),
                   {{1s, "awake"}, {3s, "awake"}, {3s, "(asleep for ever)"}},
                   {.other = "The enormous sleep ended. Does its deadline overflow?"});
}
#endif

TEST_CASE("a failure comes out of the loop, and no frame is left behind" * see("The loop")) {
    Timeline timeline = timeline_of(list_of(descend(2, 5s), fail_at(1s, "wet fuse")));
    check_that(!timeline.empty() && timeline.back().text == "error: wet fuse",
               "One task threw and the caller of run did not get the exception.");
    check_that(Witness::alive == 0, "The frames of the other task were never destroyed.");
}

TEST_CASE("random sleepers wake as a simple model says" * see("The nearest timeout")) {
    for (unsigned seed = 1; seed <= 100; ++seed) {
        std::vector<Script> scripts = random_scripts(seed);
        std::vector<Coroutine> tasks;
        tasks.reserve(scripts.size());
        for (const Script& script : scripts) {
            tasks.push_back(follow(script, "task " + std::to_string(tasks.size())));
        }
        check_timeline(timeline_of(std::move(tasks)), predict(scripts),
                       {.tied = ties_out_of_order});
    }
}

TEST_CASE("a bomb keeps its own copy of its sound" * see("Sounds")) {
    std::vector<Coroutine> bombs;
    bombs.push_back(do_ticking(1, std::string{"boop"}));
    bombs.push_back(bang_the_bomb(2, std::string{"beep"}));
    bombs.push_back(bang_the_bomb(0));
    check_timeline(timeline_of(std::move(bombs)),
                   {{0s, "boop"}, {0s, "beep"}, {0s, "BOOM!"}, {1s, "beep"}, {2s, "BOOM!"}});
}

} // namespace checks
