// What every step from 06 on promises about values.
#pragma once

#include "tasks.hpp"

namespace checks {

// Can only be moved, and has no default constructor.
struct Parcel {
    explicit Parcel(int value) : content{std::make_unique<int>(value)} {}
    std::unique_ptr<int> content;
};

inline Task<Parcel> pack(int depth) {
    if (depth == 0) {
        co_return Parcel{co_await answer_after(1s, 42)};
    }
    co_return co_await pack(depth - 1);
}

TEST_CASE("co_await gives the value that the child returned" * see("06: Taking the value")) {
    check_timeline(timeline_of(say_result(answer_after(2s, 7))), {{2s, "got 7"}},
                   {.other = "The value was lost on the way. Does return_value keep it, and "
                             "await_resume take it?"});
}

TEST_CASE("a task that fails has no value, and its parent gets the exception" *
          see("06: Taking the value")) {
    check_timeline(timeline_of(say_result(fail_to_answer(1s, "wet fuse"))),
                   {{1s, "error: wet fuse"}},
                   {.other = "Does await_resume look for an error before it takes the value?"});
}

TEST_CASE("run gives the value, or rethrows" * see("06: The outermost value")) {
    check_timeline(record([] {
                       say(std::to_string(run(answer_after(1s, 7))));
                       run(fail_to_answer(1s, "wet fuse"));
                   }),
                   {{1s, "7"}, {2s, "error: wet fuse"}});
    check_that(Witness::alive == 0, "A frame outlived run.");
}

TEST_CASE("a value that can only be moved crosses a chain of mixed types" *
          see("06: Keeping the value")) {
    Parcel parcel = run(pack(3));
    check_that(parcel.content && *parcel.content == 42,
               "The parcel arrived empty. Was it moved from twice?");
}

TEST_CASE("fetch answers with its name after its delay" * see("06: Fetch")) {
    check_timeline(record([] {
                       Task<std::string> request = fetch(std::string{"Page"}, 3s);
                       say(run(std::move(request)));
                   }),
                   {{0s, "Page: start"}, {3s, "Page: done after 3s"}, {3s, "Page"}},
                   {.other = "An empty result means that no value was stored. Does every way "
                             "through the coroutine end in a co_return?"});
}

} // namespace checks
