#include "tasks.hpp"

namespace checks {

TEST_CASE("two fetches overlap, and take as long as the slower" * of_the_program) {
    // clang-format off
    check_program(run_step(), {
        {0s, "Map: start"}, {0s, "Code: start"},
        {2s, "Code: done after 2s"},
        {3s, "Map: done after 3s"}, {3s, "Results: Map, Code"},
    });
    // clang-format on
}

} // namespace checks
