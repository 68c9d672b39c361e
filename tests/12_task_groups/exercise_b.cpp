// The exercise adds the name: gather_at_most
#include "tasks.hpp"

namespace checks {

TEST_CASE("gather_at_most starts the next task whenever there is room") {
    const char* idle = "The next task has to start as soon as any one has ended.";
    check_timeline(timeline_of(parent_of(gather_at_most(2, list_of(nap(5s, "a"), nap(1s, "b"),
                                                                   nap(2s, "c"), nap(3s, "d"))),
                                         "ended")),
                   {{1s, "b"}, {3s, "c"}, {5s, "a"}, {6s, "d"}, {6s, "ended"}},
                   {.early = "More tasks were under way than the limit allows.",
                    .late = idle,
                    .overtaken = idle});
}

TEST_CASE("gather_at_most does not mind having room to spare") {
    check_timeline(timeline_of(parent_of(gather_at_most(3, list_of(nap(1s, "a"))), "ended")),
                   {{1s, "a"}, {1s, "ended"}});
    check_timeline(timeline_of(parent_of(gather_at_most(3, {}), "ended")), {{0s, "ended"}});
}

TEST_CASE("a failure stops the tasks that are under way, and the rest never start") {
    check_timeline(timeline_of(catching(gather_at_most(
                       2, list_of(guarded("a", nap(5s, "woke")), fail_at(1s, "wet fuse"),
                                  parent_of(at_once(), "started"))))),
                   {{1s, "a cleaned up"}, {1s, "caught wet fuse"}});
}

TEST_CASE("gather_at_most works with any limit") {
    Dice dice{seed()};
    int limit = 4 + dice.roll(5);
    int count = limit + 1 + dice.roll(10);
    std::vector<Task<>> tasks;
    Timeline expected;
    for (int index = 0; index < count; ++index) {
        tasks.push_back(nap(1s, "woke"));
        expected.push_back({(1 + (index / limit)) * 1s, "woke"});
    }
    check_timeline(timeline_of(gather_at_most(limit, std::move(tasks))), expected,
                   {.early = "More tasks were under way than the limit allows.",
                    .late = "Fewer tasks were under way than the limit allows."});
}

} // namespace checks
