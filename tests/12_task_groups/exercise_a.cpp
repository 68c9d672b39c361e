// The exercise adds the name: race
#include "tasks.hpp"

namespace checks {

Task<Parcel> runner(std::chrono::seconds length, int number) {
    Farewell farewell{std::to_string(number) + " left"};
    co_await Sleep{length};
    say(std::to_string(number) + " arrived");
    co_return Parcel{number};
}

TEST_CASE("race gives the first value, once the losers are cleaned up") {
    const char* ran_on =
        "The losers have to be stopped and destroyed as soon as there is a winner.";
    check_timeline(timeline_of(say_result(race(list_of(runner(5s, 1), runner(2s, 2))))),
                   {{2s, "2 arrived"}, {2s, "2 left"}, {2s, "1 left"}, {2s, "got 2"}},
                   {.late = ran_on, .other = ran_on, .tied = ran_on});
}

TEST_CASE("on a tie the loser takes no further turn") {
    check_timeline(timeline_of(say_result(race(list_of(runner(1s, 1), runner(1s, 2))))),
                   {{1s, "1 arrived"}, {1s, "1 left"}, {1s, "2 left"}, {1s, "got 1"}},
                   {.other = "A loser took a turn after the winner had ended. The winner has to "
                             "cancel the others in its own turn."});
}

TEST_CASE("a task that fails first ends the race with its exception") {
    check_timeline(timeline_of(catching(
                       say_result(race(list_of(runner(5s, 1), fail_to_answer(1s, "wet fuse")))))),
                   {{1s, "1 left"}, {1s, "caught wet fuse"}});
}

TEST_CASE("stopping a race stops its tasks") {
    check_timeline(timeline_of(limited_to(1s, say_result(race(list_of(runner(5s, 1)))))),
                   {{1s, "1 left"}, {1s, "timed out"}});
}

TEST_CASE("a race of no tasks is refused") {
    bool threw = false;
    try {
        run(race(std::vector<Task<Parcel>>{}));
    } catch (const std::invalid_argument&) {
        threw = true;
    }
    check_that(threw, "An empty vector has to throw std::invalid_argument.");
}

TEST_CASE("any of any number of tasks may win") {
    Dice dice{seed()};
    int count = 3 + dice.roll(6);
    int winner = dice.roll(count);
    std::chrono::seconds best{1 + dice.roll(9)};
    std::vector<Task<Parcel>> tasks;
    for (int number = 0; number < count; ++number) {
        tasks.push_back(answer_after(best + (number == winner ? 0s : 1s), number));
    }
    check_timeline(timeline_of(say_result(race(std::move(tasks)))),
                   {{best, "got " + std::to_string(winner)}});
}

} // namespace checks
