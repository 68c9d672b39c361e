// The exercise adds the name: Semaphore
#include "tasks.hpp"

namespace checks {

Task<> hold_a_second(Semaphore* semaphore, std::string name) {
    co_await semaphore->acquire();
    say(name);
    co_await Sleep{1s};
    semaphore->release();
}

TEST_CASE("no more tasks go on than there are permits") {
    Semaphore two{2};
    check_timeline(timeline_of(list_of(hold_a_second(&two, "a"), hold_a_second(&two, "b"),
                                       hold_a_second(&two, "c"), hold_a_second(&two, "d"),
                                       hold_a_second(&two, "e"))),
                   {{0s, "a"}, {0s, "b"}, {1s, "c"}, {1s, "d"}, {2s, "e"}},
                   {.early = "One release has to let one task through."});
}

TEST_CASE("a newcomer does not overtake a task that waits") {
    Semaphore one{1};
    check_timeline(timeline_of(list_of(in_turn(hold_a_second(&one, "a"), hold_a_second(&one, "c")),
                                       hold_a_second(&one, "b"))),
                   {{0s, "a"}, {1s, "b"}, {2s, "c"}},
                   {.overtaken = "The permit was free between the release and the waiter's turn. "
                                 "Hand it straight to the waiter."});
}

TEST_CASE("acquire suspends only if it has to, and release resumes nobody") {
    Semaphore one{1};
    check_timeline(timeline_of(list_of(parent_of(hold_a_second(&one, "a"), "released"),
                                       hold_a_second(&one, "b"), parent_of(at_once(), "other"))),
                   {{0s, "a"}, {0s, "other"}, {1s, "released"}, {1s, "b"}});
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

} // namespace checks
