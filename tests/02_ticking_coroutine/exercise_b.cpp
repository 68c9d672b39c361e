// The exercise adds the name: PauseIf
#include "turns.hpp"

namespace checks {

Task pause_at_multiples_of(int step) {
    for (int number = 1; number <= 4; ++number) {
        say(std::to_string(number));
        co_await PauseIf{number % step == 0};
    }
}

TEST_CASE("PauseIf suspends only when it is told to") {
    check_timeline(
        turns_of(pause_at_multiples_of(2)),
        {{0s, "1"}, {0s, "2"}, {0s, "(the loop)"}, {0s, "3"}, {0s, "4"}, {0s, "(the loop)"}},
        {.overtaken =
             "Mind the sense of await_ready: true means that there is no need to suspend."});
    check_timeline(turns_of(pause_at_multiples_of(5)),
                   {{0s, "1"}, {0s, "2"}, {0s, "3"}, {0s, "4"}});
}

} // namespace checks
