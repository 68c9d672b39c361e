#include "tasks.hpp"

namespace checks {

Generator two_lines(std::string name, Witness /*witness*/ = {}) {
    co_yield name + "1";
    co_yield name + "2";
}

Generator yield_an_empty_line() {
    co_yield "";
    co_yield "after";
}

TEST_CASE("the scheduler gives each task one turn a round" * see("The scheduler")) {
    check_timeline(
        timeline_of(list_of(two_lines("a"), two_lines("b"), two_lines("c"))),
        {{0s, "a1"}, {0s, "b1"}, {0s, "c1"}, {0s, "a2"}, {0s, "b2"}, {0s, "c2"}},
        {.overtaken = "A task was resumed out of turn. Does each get one step a round, in order?",
         .missing = "Is a task that has yielded kept for the next round?"});
}

TEST_CASE("an empty line is not the end" * see("Resuming")) {
    check_timeline(timeline_of(yield_an_empty_line()), {{0s, ""}, {0s, "after"}});
}

TEST_CASE("with no tasks the scheduler returns at once" * see("The scheduler")) {
    check_timeline(timeline_of(std::vector<Generator>{}), {});
}

TEST_CASE("an exception destroys the tasks that were still running" * see("One owner")) {
    check_timeline(timeline_of(list_of(fail_on_second_turn(), two_lines("a"))),
                   {{0s, "pause"}, {0s, "a1"}, {0s, "error: wet fuse"}});
    check_that(Witness::alive == 0, "A frame that was paused half way was never destroyed.");
}

TEST_CASE("a task keeps its own copy of its name" * see("The task")) {
    std::vector<Generator> tasks;
    tasks.push_back(task(std::string{"C"}, 1));
    check_timeline(timeline_of(std::move(tasks)), {{0s, "C: step 1/1"}});
}

TEST_CASE("a short task drops out and the others continue" * see("The scheduler")) {
    check_timeline(timeline_of(list_of(task("X", 1), task("Y", 0), task("Z", 2))),
                   {{0s, "X: step 1/1"}, {0s, "Z: step 1/2"}, {0s, "Z: step 2/2"}});
}

TEST_CASE("A and B take turns" * of_the_program) {
    check_program(run_step(), {{0s, "A: step 1/3"},
                               {0s, "B: step 1/2"},
                               {0s, "A: step 2/3"},
                               {0s, "B: step 2/2"},
                               {0s, "A: step 3/3"}});
}

} // namespace checks
