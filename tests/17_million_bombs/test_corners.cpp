// The corners of main.cpp.
#include "tasks.hpp"

namespace checks {

TEST_CASE("a size that makes no sense is refused" * of_the_program) {
    for (const char* size : {"0", "-1", "5000001", "99999999999", "1e3", "1,000", "many", ""}) {
        Outcome outcome = run_program({.command = {STEP_CHECKS "/program", size}, .limit = 5s});
        check_that(contains(outcome.errors, "from 1 to 5000000"),
                   "The program has to refuse '" + std::string{size} + "', and say its limits.");
    }
}

} // namespace checks
