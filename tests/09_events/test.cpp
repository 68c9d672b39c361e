#include "tasks.hpp"

namespace checks {

TEST_CASE("both charges go off once the detonator has been fired" * of_the_program) {
    // clang-format off
    check_program(run_step(), {
        {0s, "bridge: armed"}, {0s, "tower: armed"}, {0s, "tick"},
        {1s, "tick"},
        {2s, "tick"},
        {3s, "fired"}, {3s, "bridge: BOOM!"}, {3s, "tower: BOOM!"},
    });
    // clang-format on
}

} // namespace checks
