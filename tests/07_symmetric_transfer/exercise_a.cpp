// The exercise adds the name: Baton
#include "tasks.hpp"

namespace checks {

Task pass_often(Baton* baton, int passes, std::string last_words) {
    Baton& named = *baton; // GCC 11 would copy the awaiter in `co_await *baton`.
    for (int pass = 0; pass < passes; ++pass) {
        co_await named;
    }
    say(last_words);
    baton->drop();
}

Timeline relay(int passes) {
    Baton baton;
    return timeline_of(list_of(pass_often(&baton, passes, "first"),
                               pass_often(&baton, passes, "second"), say_at_once("bystander")));
}

TEST_CASE("the baton changes hands within one turn, and drop goes through the queue") {
    check_timeline(relay(3), {{0s, "first"}, {0s, "bystander"}, {0s, "second"}},
                   {.tied = "await_suspend has to return the other task's handle, and drop has "
                            "to leave the resuming to the loop."});
}

Task wait_then_sleep(Baton* baton) {
    co_await awaiting(baton, "woke");
    co_await nap(5s, "slept");
}

TEST_CASE("a dropped baton is empty") {
    Baton baton;
    auto drop = [&] { baton.drop(); };
    check_timeline(timeline_of(list_of(wait_then_sleep(&baton), after(1s, drop), after(2s, drop))),
                   {{1s, "woke"}, {6s, "slept"}},
                   {.early = "The second drop woke the task again. Does drop empty the baton?"});
}

TEST_CASE("the stack does not grow as the baton changes hands") {
    mute_debug_prints();
    check_timeline(relay(5 * many()), {{0s, "first"}, {0s, "bystander"}, {0s, "second"}});
}

} // namespace checks
