// The corners of values, which every step from here on keeps.
#pragma once

#include "parcel.hpp"
#include "tasks.hpp"

namespace checks {

TEST_CASE("a value needs nothing but a move constructor" * see("Values that can only be moved")) {
    const Causes moved_away{.other = "The value was moved away before it was returned."};
    check_timeline(timeline_of(say_result(answer_after(2s, 7))), {{2s, "got 7"}}, moved_away);
    check_timeline(record([] { say_got(run(answer_after(1s, 8))); }), {{1s, "got 8"}}, moved_away);
    check_that(Witness::alive == 0, "A frame outlived run.");
}

inline Task<> add_up(Task<Parcel> first, Task<Parcel> second) {
    int sum = *(co_await std::move(first)).content + *(co_await std::move(second)).content;
    say("got " + std::to_string(sum));
}

TEST_CASE("two awaits in one expression each get their own result" *
          see("Two awaits in one expression")) {
    const Causes shared{.other = "Does each task keep its result in its own promise?"};
    check_timeline(timeline_of(add_up(answer_after(1s, 3), answer_after(1s, 4))), {{2s, "got 7"}},
                   shared);
    check_timeline(timeline_of(add_up(fail_to_answer(0s, "wet fuse"), answer_after(0s, 4))),
                   {{0s, "error: wet fuse"}}, shared);
    check_that(Witness::alive == 0, "The frame of one of the two was never destroyed.");
}

} // namespace checks
