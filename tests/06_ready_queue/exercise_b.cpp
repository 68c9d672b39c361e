// The exercise adds the name: TimeSlice
#include "tasks.hpp"

namespace checks {

Task crunch_in_slices(std::string name, int parts, Duration length) {
    TimeSlice slice{length};
    for (int part = 0; part < parts; ++part) {
        say(name);
        block_for(1s);
        co_await slice;
    }
}

TEST_CASE("a task keeps its turn until its slice is used up") {
    check_timeline(timeline_of(list_of(crunch_in_slices("a", 4, 3s), crunch_in_slices("b", 1, 3s))),
                   {{0s, "a"}, {1s, "a"}, {2s, "a"}, {3s, "b"}, {4s, "a"}},
                   {.overtaken =
                        "A slice has to end once its time has passed, and no sooner. Remember "
                        "that await_resume is called even when the task did not suspend.",
                    .other = "Does await_suspend hand the coroutine to the loop?"});
}

TEST_CASE("a new slice begins when the task gets its turn back") {
    check_timeline(
        timeline_of(list_of(crunch_in_slices("a", 4, 2s), crunch_in_slices("b", 3, 2s))),
        {{0s, "a"}, {1s, "a"}, {2s, "b"}, {3s, "b"}, {4s, "a"}, {5s, "a"}, {6s, "b"}},
        {.overtaken = "The second slice was short. Does the time in the queue count towards it?"});
}

TEST_CASE("a slice can have any length") {
    int parts = 4 + Dice{seed()}.roll(10);
    Duration length = parts * 1s - 500ms;
    Timeline expected;
    for (int part = 0; part < parts; ++part) {
        expected.push_back({part * 1s, "a"});
    }
    expected.push_back({parts * 1s, "b"});
    expected.push_back({parts * 1s, "a"});
    check_timeline(timeline_of(list_of(crunch_in_slices("a", parts + 1, length), say_at_once("b"))),
                   expected, {.overtaken = "Is the slice as long as its constructor was told?"});
}

} // namespace checks
