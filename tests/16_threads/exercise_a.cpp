// The exercise adds the name: offload_each
#include "tasks.hpp"

namespace checks {

Task<> say_values(Task<std::vector<int>> task) {
    std::vector<int> values = co_await task;
    std::string text = "got";
    for (int value : values) {
        text += " " + std::to_string(value);
    }
    say(text);
}

TEST_CASE("the calls overlap, and the values keep the order of the inputs") {
    check_timeline(
        timeline_of(say_values(offload_each(square_slowly, {3, 1, 2, 2, 1}))),
        {{3s, "got 9 1 4 4 1"}},
        {.late = "Each call waited for the one before. A task is lazy, so gather them."});
    check_timeline(timeline_of(say_values(offload_each(square_slowly, {}))), {{0s, "got"}});
}

int plus_seven(int number) {
    return number + 7;
}

TEST_CASE("any inputs give their own values") {
    Dice dice{seed()};
    std::vector<int> inputs;
    std::vector<int> expected;
    for (int count = 5 + dice.roll(10); count > 0; --count) {
        inputs.push_back(dice.roll(1000));
        expected.push_back(plus_seven(inputs.back()));
    }
    check_that(run(offload_each(plus_seven, inputs)) == expected,
               "The values are not those of the function, in the order of the inputs.");
}

TEST_CASE("a failure comes at once, and the calls that are under way can still finish") {
    auto fussy = [bad = std::make_shared<int>(1)](int seconds) {
        int square = square_slowly(seconds);
        if (square == *bad) {
            throw std::runtime_error{"wet fuse"};
        }
        return square;
    };
    check_timeline(timeline_of(catching(say_values(offload_each(fussy, {3, 1})))),
                   {{1s, "caught wet fuse"}},
                   {.late = "The failure waited for an earlier input. gather stops at the first."});
}

} // namespace checks
