// The corners of timeouts: ties, nested limits, and limits on what is not a task.
#pragma once

#include "memory.hpp"
#include "tasks.hpp"

namespace checks {

TEST_CASE("on a tie the limit wins" * see("Timeouts")) {
    check_timeline(timeline_of(limited_to(1s, nap(1s, "task woke"))), {{1s, "timed out"}},
                   {.other = "The limit's sleep has to begin before the task starts."});
}

inline Task<> say_if_within(std::chrono::seconds limit, Task<> task) {
    bool in_time = co_await finishes_within(limit, std::move(task));
    say(in_time ? "in time" : "too late");
}

TEST_CASE("finishes_within tells whether the task ended in time" * see("Whose limit was it?")) {
    check_timeline(timeline_of(say_if_within(2s, nap(1s, "task woke"))),
                   {{1s, "task woke"}, {1s, "in time"}});
    check_timeline(timeline_of(say_if_within(1s, guarded_nap(2s, "task"))),
                   {{1s, "task cleaned up"}, {1s, "too late"}});
}

TEST_CASE("finishes_within passes on a TimeoutError from inside the task" *
          see("Whose limit was it?")) {
    Task<> times_out = with_timeout(1s, nap(3s, "task woke"));
    check_timeline(timeline_of(limited_to(1h, say_if_within(2s, std::move(times_out)))),
                   {{1s, "timed out"}},
                   {.other = "finishes_within has to pass on what the task throws. The task's own "
                             "TimeoutError does not mean that this limit has passed."});
}

// These are templates so that they compile even where a limit can be put only on a Task.
template <class Limit>
constexpr bool limits_any_awaitable = requires(Limit limit, Event event, Future<Parcel> future) {
    finishes_within(limit, event);
    with_timeout(limit, future);
    with_timeout(limit, Sleep{limit});
};

template <class Limit>
Task<> limit_named_objects(Limit limit) {
    Event event;
    bool in_time = co_await finishes_within(limit, event);
    say(in_time ? "event was set" : "event was not set");

    Stranger stranger; // An awaiter that cannot be copied.
    co_await finishes_within(Limit::zero(), stranger);

    Future<Parcel> future = spawn(answer_after(3s, 7));
    in_time = co_await finishes_within(limit, future);
    say(in_time ? "future was in time" : "future was late");
    say_got(co_await with_timeout(limit, future));
}

template <class Limit>
Task<> limit_temporaries(Limit limit) {
    Task<> short_sleep = with_timeout(limit, Sleep{1s});
    Task<bool> late_future = finishes_within(limit, spawn(guarded_nap(1h, "task")));
    co_await short_sleep;
    say("slept");
    bool in_time = co_await late_future;
    say(in_time ? "future was in time" : "future was late");
}

template <class Limit>
void check_limits_on_awaitables(Limit limit) {
    if constexpr (limits_any_awaitable<Limit>) {
        check_timeline(timeline_of(limit_named_objects(limit)),
                       {{2s, "event was not set"}, {4s, "future was late"}, {5s, "got 7"}},
                       {.other = "A limit on a named future has to end only the wait, and leave "
                                 "the future and its task as they are."});
        check_timeline(timeline_of(limit_temporaries(limit)),
                       {{1s, "slept"}, {3s, "task cleaned up"}, {3s, "future was late"}},
                       {.tied = "A temporary has to be moved into the limit's task, and destroyed "
                                "when the limit passes."});
    } else {
        check_that(false, "with_timeout and finishes_within have to take any awaitable, such as an "
                          "Event, a Future or a Sleep.");
    }
}

TEST_CASE("a limit can be put on any awaitable" * new_promise * see("A limit on any awaitable")) {
    check_limits_on_awaitables(2s);
}

inline Task<> add_two(std::chrono::seconds first, std::chrono::seconds second) {
    say(std::to_string(*(co_await answer_after(first, 1)).content +
                       *(co_await answer_after(second, 1)).content));
}

TEST_CASE("a timeout between two awaits of one expression leaves no frame" *
          see("Destroying a deep chain")) {
    check_timeline(timeline_of(limited_to(2s, add_two(1s, 1h))), {{2s, "timed out"}});
    check_timeline(timeline_of(limited_to(2s, add_two(1h, 1s))), {{2s, "timed out"}});
    check_that(Witness::alive == 0, "The frame of one of the two was never destroyed.");
}

inline Task<> beat_the_clock(int rounds) {
    for (int round = 0; round < rounds; ++round) {
        co_await with_timeout(1h, at_once());
        co_await Sleep{1ms};
    }
}

TEST_CASE("memory stays flat under limits that are never reached" * see("Timeouts")) {
    mute_debug_prints();
    check_that(memory_is_flat([](int rounds) { run(with_timeout(30min, beat_the_clock(rounds))); }),
               "Something is kept for each limit until its deadline comes.");
}

} // namespace checks
