#include "tasks.hpp"

namespace checks {

TEST_CASE("one bomb is defused in mid-tick and another runs out of time" * of_the_program) {
    // clang-format off
    check_program(run_step(), {
        {0s, "click"},
        {1s, "click"},
        {2s, "click"},
        {2500ms, "click defused"}, {2500ms, "chick"},
        {3500ms, "chick"},
        {4s, "chick timed out"},
    });
    // clang-format on
}

} // namespace checks
