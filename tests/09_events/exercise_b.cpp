// The exercise adds the name: Semaphore
#include "foreign_task.hpp"
#include "tasks.hpp"

namespace checks {

Task<> hold_a_second(Semaphore* semaphore, std::string name) {
    co_await semaphore->acquire();
    say(name);
    co_await Sleep{1s};
    semaphore->release();
}

TEST_CASE("no more tasks run at once than there are permits") {
    for (int permits : {2, 3 + Dice{seed()}.roll(6)}) {
        Semaphore semaphore{permits};
        std::vector<Task<>> tasks;
        Timeline expected;
        for (int task = 0; task <= 2 * permits; ++task) {
            std::string name = "task " + std::to_string(task);
            tasks.push_back(hold_a_second(&semaphore, name));
            expected.push_back({task / permits * 1s, name});
        }
        check_timeline(timeline_of(std::move(tasks)), expected,
                       {.early = "One release has to let one task through."});
    }
}

Task<> hold_twice(Semaphore* semaphore) {
    co_await hold_a_second(semaphore, "a");
    say("released");
    co_await hold_a_second(semaphore, "a again");
}

TEST_CASE("release resumes no task, and a newcomer does not overtake one that waits") {
    Semaphore one{1};
    Timeline timeline = timeline_of(list_of(hold_twice(&one), hold_a_second(&one, "b")));
    check_timeline(timeline, {{0s, "a"}, {1s, "released"}, {1s, "b"}, {2s, "a again"}},
                   {.overtaken = "The permit was free between the release and the waiter's turn. "
                                 "Hand it straight to the waiter.",
                    .tied = "release has to wake the waiter, and leave the resuming to the loop."});
}

TEST_CASE("acquire suspends only if no permit is free") {
    Semaphore one{1};
    check_timeline(timeline_of(list_of(hold_a_second(&one, "a"), say_at_once("other"))),
                   {{0s, "a"}, {0s, "other"}},
                   {.tied = "A free permit can be taken in await_ready."});
}

TEST_CASE("a task that is destroyed before its turn takes no permit with it") {
    Semaphore none{0};
    auto release_and_fail = [&] {
        none.release();
        throw std::runtime_error{"wet fuse"};
    };
    timeline_of(list_of(hold_a_second(&none, "a ghost"), hold_a_second(&none, "a ghost"),
                        after(1s, release_and_fail)));
    check_timeline(timeline_of(list_of(hold_a_second(&none, "a"), hold_a_second(&none, "b"))),
                   {{0s, "a"}, {1s, "b"}},
                   {.other = "The permit was lost. An awaiter that was given one, and is destroyed "
                             "before await_resume, has to release it."});
}

Task<> destroy_the_woken_task(Semaphore* semaphore) {
    ForeignTask ghost = start_by_hand(hold_a_second(semaphore, "a ghost"));
    co_await Sleep{1s}; // Meanwhile the next task lines up behind the ghost.
    semaphore->release(); // This wakes the ghost, which is destroyed before its turn.
}

TEST_CASE("the permit of a destroyed task passes to the next one that waits") {
    Semaphore none{0};
    check_timeline(
        timeline_of(list_of(destroy_the_woken_task(&none), hold_a_second(&none, "next"))),
        {{1s, "next"}},
        {.other = "The next task was never woken. To count the permit as free is not enough: the "
                  "awaiter's destructor has to do all that release does."});
}

} // namespace checks
