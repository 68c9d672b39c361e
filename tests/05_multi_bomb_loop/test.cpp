#include "tasks.hpp"

namespace checks {

TEST_CASE("three bombs tick together and go off at 3, 5 and 9 seconds" * of_the_program) {
    // clang-format off
    check_program(run_step(), {
        {0s, "click"}, {0s, "chick"}, {0s, "tick"},
        {1s, "click"}, {1s, "chick"}, {1s, "tick"},
        {2s, "click"}, {2s, "chick"}, {2s, "tick"},
        {3s, "click"}, {3s, "chick"}, {3s, "BOOM!"},
        {4s, "click"}, {4s, "chick"},
        {5s, "click"}, {5s, "BOOM!"},
        {6s, "click"},
        {7s, "click"},
        {8s, "click"},
        {9s, "BOOM!"},
    });
    // clang-format on
}

} // namespace checks
