// The corners of the game in main.cpp.
#include "tasks.hpp"
#include "three_bombs.hpp"

namespace checks {

TEST_CASE("half a line, an empty input and a closed one do not disturb the bombs" * of_the_program *
          see("What players type")) {
    Pipe stays_open;
    stays_open.write("cli");
    check_program(run_step(stays_open.reading_end()), three_bombs);
    TemporaryFile empty;
    check_program(run_step(empty.descriptor()), three_bombs);
    check_program(run_step(closed_input), three_bombs);
}

void check_that_it_defuses_click_and_chick(const std::string& text) {
    Timeline expected{three_bombs.begin(), three_bombs.begin() + 6};
    expected.insert(
        expected.end(),
        {{1500ms, "click defused"}, {1500ms, "chick defused"}, {2s, "tick"}, {3s, "BOOM!"}});
    set_environment("INPUT_ARRIVES_MS", "1500");
    TemporaryFile typed{text};
    check_program(run_step(typed.descriptor()), expected);
}

TEST_CASE("letter case, white space, other words and a byte-order mark make no difference" *
          of_the_program * see("What players type")) {
    std::string byte_order_mark = "\xEF\xBB\xBF";
    check_that_it_defuses_click_and_chick("\r\n  CLICK \r\n\r\nclick\r\nbang\r\n\tChick");
    check_that_it_defuses_click_and_chick(byte_order_mark + "click chick\n");
}

TEST_CASE("a line over the limit is ignored, and the next line counts" * of_the_program *
          see("What players type")) {
    check_that_it_defuses_click_and_chick("tick " + std::string(70'000, 'x') + "\nclick\nchick\n");
}

} // namespace checks
