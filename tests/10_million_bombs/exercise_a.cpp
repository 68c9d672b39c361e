// Exercise 10a. Give EventLoop a member function `sleeper_count()` that returns a std::size_t: how
// many jobs wait in its timers. Cancelled ones do not count.
#include "tasks.hpp"

namespace checks {

Task<> count_while_cancelling(int sleepers) {
    for (int sleeper = 1; sleeper < sleepers; ++sleeper) {
        spawn(nap(1s + 1s * sleeper, "woke"));
    }
    Future<> last = spawn(nap(2s, "cancelled")); // Its hole is not at the front of the bucket.
    co_await Sleep{1s};
    say(std::to_string(EventLoop::current->sleeper_count()) + " asleep");
    last.cancel();
    say(std::to_string(EventLoop::current->sleeper_count()) + " asleep");
}

TEST_CASE("sleepers are counted across buckets, and holes are not") {
    check_timeline(timeline_of(count_while_cancelling(1)), {{1s, "1 asleep"}, {1s, "0 asleep"}});
    check_timeline(
        timeline_of(count_while_cancelling(3)),
        {{1s, "3 asleep"}, {1s, "2 asleep"}, {2s, "woke"}, {3s, "woke"}},
        {.other = "A bucket holds many jobs, and a hole for each one that was cancelled."});
}

} // namespace checks
