// The exercise adds the name: fetch_all
#include "tasks.hpp"

namespace checks {

Task<> say_answers(Task<std::vector<std::string>> task) {
    std::vector<std::string> answers = co_await task;
    std::string line = "answers:";
    for (const std::string& answer : answers) {
        line += " " + answer;
    }
    say(line);
}

TEST_CASE("fetch_all overlaps its fetches, and answers in the order of the names") {
    const char* in_series = "It has to spawn every fetch before it awaits any.";
    std::vector<std::string> names{"abc", "a", "ab"};
    check_timeline(timeline_of(say_answers(fetch_all(names))),
                   {{0s, "abc: start"},
                    {0s, "a: start"},
                    {0s, "ab: start"},
                    {1s, "a: done after 1s"},
                    {2s, "ab: done after 2s"},
                    {3s, "abc: done after 3s"},
                    {3s, "answers: abc a ab"}},
                   {.late = in_series, .overtaken = in_series});
}

TEST_CASE("fetch_all of no names takes no time") {
    std::vector<std::string> names;
    check_timeline(timeline_of(say_answers(fetch_all(names))), {{0s, "answers:"}});
}

TEST_CASE("fetch_all keeps its own copy of the names") {
    std::vector<std::string> names{"a"};
    Task<std::vector<std::string>> task = fetch_all(names);
    names.clear();
    check_that(run(std::move(task)).size() == 1,
               "It saw a change that was made after the call. Take the names by value.");
}

TEST_CASE("fetch_all works for any names") {
    Dice dice{seed()};
    std::vector<std::string> names;
    std::size_t longest = 0;
    for (int count = 4 + dice.roll(4); count > 0; --count) {
        names.emplace_back(1 + dice.roll(9), static_cast<char>('a' + dice.roll(26)));
        longest = std::max(longest, names.back().size());
    }
    std::vector<std::string> answers;
    record([&] { answers = run(fetch_all(names)); });
    check_that(answers == names, "The answers have to be the names, in their order.");
    check_that(virtual_clock.time == longest * 1s,
               "It has to take as many seconds as the longest name has letters.");
}

} // namespace checks
