// Exercise 07b. Write a class `Detonator` that many tasks can wait for. `co_await detonator.wait()`
// suspends until some task calls `detonator.press()`, which wakes the waiters in the order they
// came. After the press, waiting takes no time, and a second press does nothing. No task may poll.
#include "tasks.hpp"

namespace checks {

Task<> wait_from(std::chrono::seconds moment, Detonator* detonator, std::string name) {
    co_await Sleep{moment};
    co_await detonator->wait();
    say(name);
}

Task<> press_at(std::chrono::milliseconds moment, Detonator* detonator) {
    co_await Sleep{moment};
    detonator->press();
    detonator->press();
    say("pressed");
}

TEST_CASE("one press wakes every waiter, once") {
    for (std::chrono::milliseconds moment : {2500ms, 3217ms}) {
        Detonator detonator;
        check_timeline(
            timeline_of(
                list_of(wait_from(2s, &detonator, "second"), wait_from(1s, &detonator, "first"),
                        wait_from(5s, &detonator, "latecomer"), press_at(moment, &detonator))),
            {{moment, "pressed"}, {moment, "first"}, {moment, "second"}, {5s, "latecomer"}},
            {.other = "Does a task that comes after the press still wait?"});
    }
}

} // namespace checks
