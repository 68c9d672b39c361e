// Exercise 08b. Write `race(std::vector<Task<int>> tasks)`: a Task<int> that runs the tasks side by
// side, gives the outcome of the first to end, and cancels the others. There is at least one task.
// Cancelling the race must cancel them all.
#include "tasks.hpp"

namespace checks {

TEST_CASE("the first to end wins, and the others are gone") {
    check_timeline(record([] {
                       say(std::to_string(run(race(list_of(answer_after(3s, 1), answer_after(1s, 2),
                                                           answer_after(2s, 3))))));
                   }),
                   {{1s, "2"}}, {.late = "run had to wait for a loser."});
    check_timeline(
        timeline_of(say_result(race(list_of(answer_after(3s, 1), fail_to_answer(2s, "wet fuse"))))),
        {{2s, "error: wet fuse"}});
}

TEST_CASE("a race that is cancelled takes its runners with it") {
    check_timeline(
        record([] {
            run([]() -> Task<> {
                Future<int> future = spawn(race(list_of(answer_after(1h, 1), answer_after(2h, 2))));
                co_await Sleep{1s};
                future.cancel();
                say("frames left: " + std::to_string(Witness::alive));
            }());
        }),
        {{1s, "frames left: 0"}},
        {.other = "A spawned task does not depend on its spawner. The members of a Group do."});
}

} // namespace checks
