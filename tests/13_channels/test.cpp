#include "tasks.hpp"

namespace checks {

TEST_CASE("the producer is held to the pace of the consumer" * of_the_program) {
    // clang-format off
    check_program(run_step(), {
        {0s, "made 1"}, {0s, "made 2"}, {0s, "made 3"},
        {1s, "defused 1"}, {1s, "made 4"},
        {2s, "defused 2"}, {2s, "made 5"},
        {3s, "defused 3"},
        {4s, "defused 4"},
        {5s, "defused 5"},
    });
    // clang-format on
}

} // namespace checks
