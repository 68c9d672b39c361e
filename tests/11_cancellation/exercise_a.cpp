// The exercise adds the name: result_within
#include "tasks.hpp"

namespace checks {

Task<> say_result_within(std::chrono::seconds limit, Task<Parcel> task) {
    std::optional<Parcel> parcel = co_await result_within(limit, std::move(task));
    say(parcel ? "got " + std::to_string(*parcel->content) : "got nothing");
}

TEST_CASE("result_within gives a value as soon as it comes") {
    check_timeline(timeline_of(say_result_within(5s, answer_after(1s, 7))), {{1s, "got 7"}},
                   {.late = "The limit was waited for, though the task had ended."});
}

TEST_CASE("result_within destroys a late task, and gives nothing") {
    check_timeline(timeline_of(say_result_within(2s, answer_after(1h, 7))), {{2s, "got nothing"}});
    check_that(Witness::alive == 0, "The frame of the late task was never destroyed.");
}

TEST_CASE("result_within passes on any failure, even a timeout inside the task") {
    check_timeline(timeline_of(catching(say_result_within(5s, fail_to_answer(1s, "wet fuse")))),
                   {{1s, "caught wet fuse"}});
    check_timeline(
        timeline_of(limited_to(1h, say_result_within(5s, with_timeout(1s, answer_after(2s, 7))))),
        {{1s, "timed out"}}, {.other = "The task's own TimeoutError was taken for the limit's."});
}

} // namespace checks
