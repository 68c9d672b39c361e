// The exercise adds the name: or_else
#include "parcel.hpp"
#include "tasks.hpp"

namespace checks {

TEST_CASE("or_else falls back only after a failure") {
    check_timeline(timeline_of(say_result(or_else(answer_after(1s, 7), Parcel{-1}))),
                   {{1s, "got 7"}});
    check_timeline(timeline_of(say_result(or_else(fail_to_answer(2s, "wet fuse"), Parcel{-1}))),
                   {{2s, "got -1"}},
                   {.other = "A task throws where it is awaited. Is there a co_await in the try?"});
}

Task<Parcel> answer_or_throw_a_number(bool fails) {
    if (fails) {
        throw 42;
    }
    co_return Parcel{0};
}

TEST_CASE("or_else catches an exception of any type") {
    check_timeline(timeline_of(say_result(or_else(answer_or_throw_a_number(true), Parcel{-1}))),
                   {{0s, "got -1"}});
}

} // namespace checks
