// The exercise adds the name: chain_length
#include "tasks.hpp"

namespace checks {

Timeline lengths_of(Task task) {
    return record([&] {
        do {
            say("length " + std::to_string(task.chain_length()));
        } while (take_a_turn(task));
        say("length " + std::to_string(task.chain_length()));
    });
}

Task dive_and_surface() {
    co_await descend(2, 1s);
    co_await Sleep{1s};
}

TEST_CASE("the chain grows and shrinks") {
    check_timeline(
        lengths_of(dive_and_surface()),
        {{0s, "length 1"}, {0s, "length 5"}, {0s, "bottom"}, {0s, "length 1"}, {0s, "length 0"}},
        {.overtaken = "`child` is cleared as soon as the child starts. Which link stays?"});
    check_timeline(lengths_of(descend(40, 1s)),
                   {{0s, "length 1"}, {0s, "length 42"}, {0s, "bottom"}, {0s, "length 0"}});
}

TEST_CASE("each task has its own chain") {
    Task deep = descend(2, 1s);
    Task other = dive_and_surface();
    take_a_turn(deep);
    check_that(deep.chain_length() == 4 && other.chain_length() == 1,
               "One task is 4 coroutines deep and another has not started. Does each count only "
               "its own chain?");
}

TEST_CASE("the depth of the chain is drawn") {
    int depth = 50 + Dice{seed()}.roll(200);
    check_timeline(lengths_of(descend(depth, 1s)), {{0s, "length 1"},
                                                    {0s, "length " + std::to_string(depth + 2)},
                                                    {0s, "bottom"},
                                                    {0s, "length 0"}});
}

} // namespace checks
