// What the server and its clients in main.cpp print.
#include "tasks.hpp"

namespace checks {

TEST_CASE("three clients print the bombs that they asked for" * of_the_program *
          see("The bomb server")) {
    // clang-format off
    check_program(run_step(), {
        {0s, "click"}, {250ms, "chick"},  {500ms, "tick"},
        {1s, "click"}, {1250ms, "chick"}, {1500ms, "BOOM!"},
        {2s, "click"}, {2250ms, "BOOM!"},
        {3s, "BOOM!"},
    });
    // clang-format on
}

} // namespace checks
