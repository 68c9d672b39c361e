// Exercise 06a. Write `fetch_both(std::string first, std::string second)` in fetch.hpp: a
// Task<std::string> that fetches one and then the other, each with a delay of a second, and returns
// the two answers with " and " between them.
#include "tasks.hpp"

namespace checks {

TEST_CASE("fetch_both joins two answers") {
    for (std::string first : {"Tea", "Bread"}) {
        check_timeline(
            record([&] { say(run(fetch_both(first, "Jam"))); }),
            {{0s, first + ": start"},
             {1s, first + ": done after 1s"},
             {1s, "Jam: start"},
             {2s, "Jam: done after 1s"},
             {2s, first + " and Jam"}},
            {.overtaken =
                 "The operands of + may be evaluated in either order. Await into locals."});
    }
}

} // namespace checks
