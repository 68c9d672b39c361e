// What every step from 05 on promises about tasks that run side by side.
#pragma once

#include "04_nested_bomb/cases.hpp"
#include "model.hpp"

namespace checks {

inline Coroutine follow(Script script, std::string name) {
    for (std::chrono::milliseconds length : script) {
        co_await Sleep{length};
        say(name);
    }
}

TEST_CASE("with no tasks the loop returns at once" * see("05: The loop")) {
    check_timeline(timeline_of(std::vector<Coroutine>{}), {});
}

TEST_CASE("sleeps overlap, and the nearest ends first" * see("05: The nearest timeout")) {
    check_timeline(
        timeline_of(list_of(nap(3s, "slow"), nap(1s, "quick"), nap(2s, "middle"))),
        {{1s, "quick"}, {2s, "middle"}, {3s, "slow"}},
        {.early = "A task woke with time still left. Are only those that are due resumed?",
         .late = "The sleeps added up. Does the time waited count for every sleeper?",
         .overtaken = "A longer sleep ended first. Does the loop wait for the nearest "
                      "timeout, and resume only the tasks that are due?",
         .missing = "A sleeper was dropped. Does every unfinished task stay in the loop?"});
}

TEST_CASE("of two tasks due at once, the first asleep is the first awake" * see("05: The loop")) {
    check_timeline(
        timeline_of(list_of(follow({1s, 1s}, "twice"), nap(2s, "once"), nap(2s, "also once"))),
        {{1s, "twice"}, {2s, "once"}, {2s, "also once"}, {2s, "twice"}},
        {.overtaken = "The tie went the wrong way. Does a task that falls asleep go to the back?"});
}

TEST_CASE("a negative sleep does not turn the clock back" * see("03: Sleep")) {
    check_timeline(timeline_of(list_of(nap(1s, "second"), nap(-5s, "first"))),
                   {{0s, "first"}, {1s, "second"}});
}

TEST_CASE("a failure comes out of the loop, and no frame is left behind" * see("05: The loop")) {
    Timeline timeline = timeline_of(list_of(descend(2, 5s), fail_at(1s, "wet fuse")));
    check_that(!timeline.empty() && timeline.back().text == "error: wet fuse",
               "One task threw and the caller of run never heard of it.");
    check_that(Witness::alive == 0, "The frames of the other task were never destroyed.");
}

TEST_CASE("random sleepers wake as a simple model says" * see("05: The nearest timeout")) {
    for (unsigned seed = 1; seed <= 100; ++seed) {
        std::vector<Script> scripts = random_scripts(seed);
        std::vector<Coroutine> tasks;
        tasks.reserve(scripts.size());
        for (const Script& script : scripts) {
            tasks.push_back(follow(script, "task " + std::to_string(tasks.size())));
        }
        check_timeline(timeline_of(std::move(tasks)), predict(scripts));
    }
}

TEST_CASE("a bomb keeps its own copy of its sound" * see("05: Sounds")) {
    std::vector<Coroutine> bombs;
    bombs.push_back(bang_the_bomb(2, std::string{"beep"}));
    bombs.push_back(do_ticking(1, std::string{"boop"}));
    bombs.push_back(bang_the_bomb(0));
    check_timeline(timeline_of(std::move(bombs)),
                   {{0s, "beep"}, {0s, "boop"}, {0s, "BOOM!"}, {1s, "beep"}, {2s, "BOOM!"}});
}

} // namespace checks
