// The exercise adds the name: with_heartbeat
#include "tasks.hpp"

namespace checks {

constexpr Causes heartbeat_causes{
    .late = "with_heartbeat has to end at the moment that the task ends.",
    .overtaken = "A beat is missing. Is the heartbeat's future kept in a variable?",
    .other = "The heartbeat has to stop at the moment that the task ends."};

TEST_CASE("the heartbeat runs for as long as the task, and no longer") {
    check_timeline(timeline_of(in_turn(parent_of(with_heartbeat(nap(2500ms, "task")), "returned"),
                                       nap(2s, "later"))),
                   {{1s, "still working"},
                    {2s, "still working"},
                    {2500ms, "task"},
                    {2500ms, "returned"},
                    {4500ms, "later"}},
                   heartbeat_causes);
}

TEST_CASE("with_heartbeat gives the task's value") {
    check_timeline(timeline_of(say_result(with_heartbeat(answer_after(0s, 7)))), {{0s, "got 7"}},
                   heartbeat_causes);
}

TEST_CASE("a failure stops the heartbeat too, and is passed on") {
    Task<> failing = in_turn(nap(1500ms, "task"), fail_at(0s, "wet fuse"));
    check_timeline(
        timeline_of(in_turn(catching(with_heartbeat(std::move(failing))), nap(2s, "later"))),
        {{1s, "still working"}, {1500ms, "task"}, {1500ms, "caught wet fuse"}, {3500ms, "later"}},
        heartbeat_causes);
}

} // namespace checks
