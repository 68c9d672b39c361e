// The idea, which every step from here on keeps: a task can return a value.
#pragma once

#include "tasks.hpp"

namespace checks {

inline Task<int> count_the_wires(bool is_dark) {
    co_await Sleep{1s};
    if (is_dark) {
        throw std::runtime_error{"too dark"};
    }
    co_return 3;
}

inline Task<> report_the_wires(bool is_dark) {
    int wires = co_await count_the_wires(is_dark);
    say(std::to_string(wires) + " wires");
}

TEST_CASE("co_await gives the child's value" * see("Taking the result")) {
    check_timeline(timeline_of(report_the_wires(false)), {{1s, "3 wires"}},
                   {.other = "The value was lost on the way. Does return_value keep it in the "
                             "promise, and does await_resume return it from there?"});
}

TEST_CASE("a task that throws has no value, and its parent gets the exception" *
          see("Keeping the result")) {
    check_timeline(timeline_of(report_the_wires(true)), {{1s, "error: too dark"}},
                   {.other = "Is the exception looked for before the value is taken?",
                    .missing = "The exception was lost. Does a Task<> rethrow its exception, as a "
                               "Task<T> does?"});
}

TEST_CASE("run returns the value, or throws the exception" * see("The outermost result")) {
    auto count_twice = [] {
        say(std::to_string(run(count_the_wires(false))) + " wires");
        run(count_the_wires(true));
    };
    const char* not_taken = "Does run return what the task's await_resume gives?";
    check_timeline(record(count_twice), {{1s, "3 wires"}, {2s, "error: too dark"}},
                   {.other = not_taken, .missing = not_taken});
}

TEST_CASE("fetch answers with its name after its delay" * see("Fetch")) {
    auto fetch_a_page = [] {
        Task<std::string> request = fetch(std::string{"Page"}, 3s);
        say(run(std::move(request))); // The argument has been destroyed by now.
    };
    Timeline timeline = record(fetch_a_page);
    const char* no_answer = "The name did not arrive. Does every way through the coroutine end in "
                            "a co_return, and is the string moved out of the promise only once?";
    const char* wrong_line = "Compare the lines that fetch prints with those in the lesson.";
    bool printed_both = timeline.size() == 3 && timeline[0].text == "Page: start" &&
                        timeline[1].text == "Page: done after 3s";
    check_timeline(timeline, {{0s, "Page: start"}, {3s, "Page: done after 3s"}, {3s, "Page"}},
                   {.early = "Does fetch await a Sleep of its delay?",
                    .other = printed_both ? no_answer : wrong_line});
}

} // namespace checks
