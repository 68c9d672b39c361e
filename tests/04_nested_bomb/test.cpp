#include "tasks.hpp"

namespace checks {

TEST_CASE("the whole bomb behaves as its two halves did" * of_the_program) {
    // clang-format off
    check_program(run_step(), {
        {0s, "tick"},
        {1s, "tick"},
        {2s, "tick"},
        {3s, "tick"},
        {4s, "tick"},
        {5s, "BOOM!"},
    });
    // clang-format on
}

} // namespace checks
