// Exercise 07a. Write `fetch_all(std::vector<std::string> names)`: a Task<std::vector<std::string>>
// that fetches all the names at once, each with a delay of a second, and returns the answers in the
// same order.
#include "tasks.hpp"

namespace checks {

Timeline fetched(const std::vector<std::string>& names) {
    return record([&] {
        for (const std::string& answer : run(fetch_all(names))) {
            say("got " + answer);
        }
    });
}

TEST_CASE("any number of fetches takes one second") {
    check_timeline(
        fetched({"A", "B"}),
        {{0s, "A: start"},
         {0s, "B: start"},
         {1s, "A: done after 1s"},
         {1s, "B: done after 1s"},
         {1s, "got A"},
         {1s, "got B"}},
        {.overtaken = "The first fetch was awaited before the second had been started."});
    check_timeline(fetched({"C"}), {{0s, "C: start"}, {1s, "C: done after 1s"}, {1s, "got C"}});
    check_timeline(fetched({}), {});
}

} // namespace checks
