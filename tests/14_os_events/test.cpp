// What the game in main.cpp prints.
#include "tasks.hpp"
#include "three_bombs.hpp"

namespace checks {

TEST_CASE("the player defuses two bombs, and the third explodes" * of_the_program *
          see("The game")) {
    set_environment("INPUT_ARRIVES_MS", "1500");
    TemporaryFile typed{"click\nchick\n"};
    // clang-format off
    check_program(run_step(typed.descriptor()), {
        {0s, "click"}, {0s, "chick"}, {0s, "tick"},
        {1s, "click"}, {1s, "chick"}, {1s, "tick"},
        {1500ms, "click defused"}, {1500ms, "chick defused"},
        {2s, "tick"},
        {3s, "BOOM!"},
    });
    // clang-format on
}

TEST_CASE("with nothing typed the game is lesson 05's three bombs, and ends with the last" *
          of_the_program * see("The game")) {
    Pipe stays_open;
    check_program(run_step(stays_open.reading_end()), three_bombs);
}

} // namespace checks
