#include "tasks.hpp"

namespace checks {

TEST_CASE("the bomb ticks on during the look-up, and is defused after it" * of_the_program) {
    // clang-format off
    check_program(run_step(), {{0s,     "tick"},
                               {1s,     "tick"},
                               {2s,     "tick"},
                               {2500ms, "cut the red wire"}});
    // clang-format on
}

} // namespace checks
