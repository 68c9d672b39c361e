// Exercise 06b. Write the template `or_else(Task<T> task, T fallback)`: a Task<T> that gives the
// value of `task`, or `fallback` if `task` throws. It must work for a T that can only be moved.
#include "tasks.hpp"

namespace checks {

Task<std::unique_ptr<int>> boxed(Task<int> task) {
    int value = co_await task;
    co_return std::make_unique<int>(value);
}

TEST_CASE("or_else falls back only after a failure") {
    check_timeline(timeline_of(say_result(or_else(answer_after(1s, 7), -1))), {{1s, "got 7"}});
    check_timeline(timeline_of(say_result(or_else(fail_to_answer(2s, "wet fuse"), -1))),
                   {{2s, "got -1"}});
}

TEST_CASE("or_else moves its values") {
    check_timeline(record([] {
                       say(std::to_string(*run(or_else(boxed(fail_to_answer(1s, "wet fuse")),
                                                       std::make_unique<int>(5)))));
                   }),
                   {{1s, "5"}});
}

} // namespace checks
