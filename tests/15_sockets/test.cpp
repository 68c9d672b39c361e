// What the server and its clients in main.cpp print.
#include "tasks.hpp"

namespace checks {

TEST_CASE("three clients print the bombs that they asked for" * of_the_program *
          see("The bomb server")) {
    // clang-format off
    check_program(run_step(), {
        {0s, "click"}, {250ms, "chick"},  {500ms, "tick"},
        {1s, "click"}, {1250ms, "chick"}, {1500ms, "BOOM!"},
        {2s, "click"}, {2250ms, "BOOM!"},
        {3s, "BOOM!"},
    });
    // clang-format on
}

TEST_CASE("the program ends with its last bomb" * of_the_program * see("The bomb server")) {
    set_environment("STAMP_TIME", "1");
    Outcome outcome = run_program({.command = {STEP_CHECKS "/program"}, .limit = 4s});
    check_that(parse_timeline(outcome.output + "the end\n").back().time == 3s,
               "The program was still waiting after the last BOOM!. The server closes a connection "
               "when the client's input has ended, so each client has to call shutdown.");
}

} // namespace checks
