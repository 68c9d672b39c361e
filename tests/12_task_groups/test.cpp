#include "tasks.hpp"

namespace checks {

TEST_CASE("one bomb goes off, and then a dud stops the other" * of_the_program) {
    // clang-format off
    check_program(run_step(), {
        {0s, "click"}, {0s, "tick"},
        {1s, "click"}, {1s, "BOOM!"},
        {2s, "click"},
        {2500ms, "Called off: wet fuse"},
    });
    // clang-format on
}

} // namespace checks
