// Exercise 08a. Write `defuse_after(Duration limit, Task<> bomb)`: a Task<bool> that runs the bomb
// and cancels it when `limit` has passed. It returns true if it defused the bomb. If the bomb goes
// off first it returns false, at that moment. If the bomb throws, so does it.
#include "tasks.hpp"

namespace checks {

Timeline attempt(Duration limit, Task<> bomb) {
    return record([&] { say(run(defuse_after(limit, std::move(bomb))) ? "defused" : "too late"); });
}

TEST_CASE("a slow bomb is defused and a quick one is not") {
    check_timeline(attempt(1500ms, bang_the_bomb(5)),
                   {{0s, "tick"}, {1s, "tick"}, {1500ms, "defused"}});
    check_timeline(attempt(1h, bang_the_bomb(1)), {{0s, "tick"}, {1s, "BOOM!"}, {1s, "too late"}},
                   {.late = "It slept on after the bomb had gone off."});
}

TEST_CASE("a bomb's own failure is not a defusing") {
    check_timeline(attempt(1h, fail_at(1s, "wet fuse")), {{1s, "error: wet fuse"}});
}

} // namespace checks
