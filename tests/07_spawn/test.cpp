#include "cases.hpp"

namespace checks {

TEST_CASE("one main coroutine sets off the three bombs of step 05" * of_the_program) {
    check_program(run_step(), three_bombs);
}

} // namespace checks
