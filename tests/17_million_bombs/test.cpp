// The timeline of main.cpp. The times that it measures go to standard error, and are not judged.
#include "tasks.hpp"

namespace checks {

TEST_CASE("the program does its four kinds of work" * of_the_program * new_promise) {
    check_program(
        record_program({.command = {STEP_CHECKS "/program", "1000"}}),
        {{5s, "10000 ticks"}, {5s, "20000 switches"}, {5s, "20000 children"}, {5s, "20 trips"}});
}

} // namespace checks
