// The exercise adds the name: collect
#include "parcel.hpp"
#include "tasks.hpp"

namespace checks {

Timeline collected(std::vector<Task<Parcel>> tasks) {
    return record([&] {
        for (const Parcel& parcel : run(collect(std::move(tasks)))) {
            say_got(parcel);
        }
    });
}

TEST_CASE("collect gives the values in order") {
    check_timeline(collected(list_of(answer_after(2s, 7), answer_after(1s, 8))),
                   {{3s, "got 7"}, {3s, "got 8"}},
                   {.other = "Each task has to be awaited with co_await. A task cannot call run."});
    check_timeline(collected({}), {});
}

TEST_CASE("collect takes any number of tasks") {
    Dice dice{seed()};
    int count = 4 + dice.roll(10);
    std::vector<Task<Parcel>> tasks;
    Timeline expected;
    for (int task = 0; task < count; ++task) {
        int value = dice.roll(1000);
        tasks.push_back(answer_after(1s, value));
        expected.push_back({count * 1s, "got " + std::to_string(value)});
    }
    check_timeline(collected(std::move(tasks)), expected);
}

TEST_CASE("the first failure ends it") {
    check_timeline(collected(list_of(answer_after(1s, 7), fail_to_answer(1s, "wet fuse"),
                                     answer_after(1s, 8))),
                   {{2s, "error: wet fuse"}});
}

TEST_CASE("collect owns its tasks") {
    Task<std::vector<Parcel>> collecting = collect(list_of(answer_after(1s, 7)));
    check_that(Witness::alive == 1,
               "The tasks were destroyed as soon as the call was over. Take the "
               "vector by value, so that it lives in the frame.");
}

} // namespace checks
