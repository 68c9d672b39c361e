// The exercise adds the name: begin
#include "tasks.hpp"

namespace checks {

Generator chatty() {
    say("making one");
    co_yield "one";
    say("making two");
    co_yield "two";
}

void say_each(Generator generator) {
    for (const std::string& line : generator) {
        say(line);
    }
}

TEST_CASE("a range-for sees each line as it is made") {
    check_timeline(record([] { say_each(chatty()); }),
                   {{0s, "making one"}, {0s, "one"}, {0s, "making two"}, {0s, "two"}},
                   {.overtaken = "The generator ran ahead of the loop. Fetch one line in begin(), "
                                 "and one in each ++."});
}

TEST_CASE("a range-for ends with the generator, even an empty one") {
    check_timeline(record([] {
                       say_each(task("A", 0));
                       say_each(task("B", 1));
                   }),
                   {{0s, "B: step 1/1"}});
}

Generator fail_after(int empty_lines) {
    for (int line = 0; line < empty_lines; ++line) {
        co_yield "";
    }
    throw std::runtime_error{"wet fuse"};
}

TEST_CASE("an exception comes out of the range-for") {
    const Causes lost{.missing = "The loop ended as if all was well. next() rethrows an exception, "
                                 "and tells an empty line from the end: does the iterator use it?"};
    check_timeline(record([] { say_each(fail_after(0)); }), {{0s, "error: wet fuse"}}, lost);
    check_timeline(record([] { say_each(fail_after(1)); }), {{0s, ""}, {0s, "error: wet fuse"}},
                   lost);
}

TEST_CASE("a second range-for over a finished generator sees nothing") {
    Generator generator = task("A", 1);
    check_timeline(record([&] {
                       for (int pass = 0; pass < 2; ++pass) {
                           for (const std::string& line : generator) {
                               say(line);
                           }
                       }
                   }),
                   {{0s, "A: step 1/1"}});
}

} // namespace checks
