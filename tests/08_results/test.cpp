#include "tasks.hpp"

namespace checks {

TEST_CASE("the request takes a second, and its result reaches the main coroutine" *
          of_the_program) {
    // clang-format off
    check_program(run_step(), {
        {0s, "Request: start"},
        {1s, "Request: done after 1s"}, {1s, "Result: Request"},
    });
    // clang-format on
}

} // namespace checks
