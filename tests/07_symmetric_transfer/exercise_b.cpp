// The exercise adds the name: when_finished
#include "tasks.hpp"

namespace checks {

Task watched(Task task) {
    task.when_finished([] { say("callback"); });
    return task;
}

Task with_a_local() {
    Farewell local{"local"};
    co_await Sleep{1s};
    co_return; // This calls return_void before the local is destroyed.
}

TEST_CASE("the callback runs after the locals are destroyed, and before the parent") {
    check_timeline(timeline_of(parent_of(watched(with_a_local()), "parent")),
                   {{1s, "local"}, {1s, "callback"}, {1s, "parent"}},
                   {.tied = "return_void is called while the locals still exist. What comes "
                            "after them?"});
}

TEST_CASE("the callback runs after an exception too") {
    check_timeline(
        timeline_of(catching(watched(fail_at(1s, "wet fuse")))),
        {{1s, "callback"}, {1s, "caught wet fuse"}},
        {.overtaken =
             "A body that throws never calls return_void, but it does reach its final awaiter."});
}

TEST_CASE("a task that is destroyed unfinished calls nothing") {
    check_timeline(timeline_of(list_of(watched(nap(5s, "woke")), fail_at(1s, "wet fuse"))),
                   {{1s, "error: wet fuse"}},
                   {.other = "A destructor runs for an unfinished task too. Only a finished one "
                             "reaches its final awaiter."});
}

} // namespace checks
