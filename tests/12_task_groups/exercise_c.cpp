// The exercise adds the name: gather_all
#include "tasks.hpp"

#include <tuple>

namespace checks {

Task<std::string> word_after(std::chrono::seconds length, std::string word) {
    Farewell farewell{word + " cleaned up"};
    co_await Sleep{length};
    co_return word;
}

Task<> say_three(Task<Parcel> first, Task<std::string> second, Task<Parcel> third) {
    std::tuple<Parcel, std::string, Parcel> values =
        co_await gather_all(std::move(first), std::move(second), std::move(third));
    say_got(std::get<0>(values));
    say("got " + std::get<1>(values));
    say_got(std::get<2>(values));
}

TEST_CASE("gather_all overlaps its tasks, and gives their values in the order of the arguments") {
    Dice dice{seed()};
    int first = dice.roll(100);
    int third = 100 + dice.roll(100);
    std::chrono::seconds longest{3 + dice.roll(9)};
    check_timeline(timeline_of(say_three(answer_after(longest, first), word_after(1s, "wire"),
                                         answer_after(2s, third))),
                   {{1s, "wire cleaned up"},
                    {longest, "got " + std::to_string(first)},
                    {longest, "got wire"},
                    {longest, "got " + std::to_string(third)}},
                   {.late = "The tasks did not overlap. Start them all before you wait for any."});
}

TEST_CASE("the first failure stops the other tasks at once") {
    const char* unheard = "A failure has to be heard at once, whichever argument it comes from.";
    check_timeline(timeline_of(catching(say_three(answer_after(5s, 1), word_after(9s, "wire"),
                                                  fail_to_answer(1s, "wet fuse")))),
                   {{1s, "wire cleaned up"}, {1s, "caught wet fuse"}}, {.late = unheard});
}

TEST_CASE("gather_all keeps its tasks until it is awaited, however many they are") {
    Task<std::tuple<Parcel>> task = gather_all(answer_after(1s, 7));
    check_that(Witness::alive == 1,
               "The task was destroyed before gather_all had started. Take the tasks by value.");
    check_timeline(record([&] { say_got(std::get<0>(run(std::move(task)))); }), {{1s, "got 7"}});
}

} // namespace checks
