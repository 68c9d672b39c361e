// What the tuned loop saves, and what it must not change. Costs are counted, never timed.
#pragma once

#include "memory.hpp"
#include "tasks.hpp"

#include <array>

// Null in a program that was built without AddressSanitizer.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" [[gnu::weak]] int __asan_address_is_poisoned(const volatile void* address);

namespace checks {

inline Task<> sleep_exactly(Duration length, std::string last_words) {
    co_await Sleep{length};
    say(last_words);
}

inline Task<> keep_sleeping(int sleeps, Duration length) {
    for (int sleep = 0; sleep < sleeps; ++sleep) {
        co_await Sleep{length};
    }
}

inline std::size_t allocations_to_run(Task<> task) {
    std::size_t before = allocations_so_far();
    run(std::move(task));
    return allocations_so_far() - before;
}

inline Task<> thousand_sleepers(int sleeps_of_each) {
    std::vector<Task<>> sleepers;
    for (int index = 0; index < 1000; ++index) {
        sleepers.push_back(keep_sleeping(sleeps_of_each, 1s + index * 20ns));
    }
    return gather(std::move(sleepers));
}

TEST_CASE("sleepers with close deadlines share a bucket" * see("Buckets")) {
    check_that(allocations_to_run(thousand_sleepers(2)) <
                   allocations_to_run(thousand_sleepers(1)) + 100,
               "1,000 more sleeps, which end within 40 microseconds, cost at least 100 more "
               "allocations. Does each still get a node of the map to itself?");
}

TEST_CASE("the sleepers of a bucket wake in order, each at its own deadline" * see("Buckets")) {
    check_timeline(timeline_of(list_of(sleep_exactly(800us, "A"), sleep_exactly(200us, "B"),
                                       sleep_exactly(500us, "C"), sleep_exactly(200us, "D"))),
                   {{200us, "B"}, {200us, "D"}, {500us, "C"}, {800us, "A"}},
                   {.early = "Sharing a bucket must not make a sleeper early.",
                    .late = "Does the loop block until the earliest deadline in the bucket?",
                    .overtaken = "Is the bucket sorted before its first sleeper wakes?",
                    .tied = "Of equal deadlines, the first asleep has to wake first."});
}

TEST_CASE("a short sleep finds its place in a bucket that has begun to wake" * see("Buckets")) {
    check_timeline(
        timeline_of(list_of(in_turn(sleep_exactly(100us, "A"), sleep_exactly(300us, "C")),
                            sleep_exactly(200us, "B"), sleep_exactly(500us, "D"))),
        {{100us, "A"}, {200us, "B"}, {400us, "C"}, {500us, "D"}},
        {.overtaken = "A sleeper joined a sorted bucket. Is it sorted again?"});
}

TEST_CASE("every sleeper in a crowd is exact too" * new_promise * see("Buckets")) {
    constexpr int lengths = 30;
    std::vector<Task<>> crowd;
    for (int number = 0; number < 10 * lengths; ++number) {
        crowd.push_back(sleep_exactly(100us + number % lengths * 20us, std::to_string(number)));
    }
    Timeline expected;
    for (int first = 0; first < lengths; ++first) {
        for (int number = first; number < 10 * lengths; number += lengths) {
            expected.push_back({100us + first * 20us, std::to_string(number)});
        }
    }
    check_timeline(timeline_of(std::move(crowd)), expected,
                   {.late = "A sleeper waited for its neighbours. Lateness adds up, so work that "
                            "fits its time limit could be stopped.",
                    .tied = "std::sort does not keep equal deadlines in the order they came."});
}

// Runs the tasks side by side. They begin in the same pass as a hundred readers of quiet pipes.
inline Task<> beside_quiet_readers(std::vector<Task<>> tasks) {
    std::array<Pipe, 100> pipes;
    std::vector<Future<>> readers;
    for (const Pipe& pipe : pipes) {
        readers.push_back(spawn(watch(pipe.reading_end(), "a quiet reader woke")));
    }
    std::vector<Future<>> futures;
    for (Task<>& task : tasks) {
        futures.push_back(spawn(std::move(task)));
    }
    for (int pass = 0; pass < 3; ++pass) {
        co_await Sleep{0s}; // The loop has found the descriptors quiet before any time passes.
    }
    for (const Future<>& future : futures) {
        co_await future;
    }
}

#ifdef __linux__
TEST_CASE("quiet descriptors are not polled in every pass" * new_promise * see("Parking")) {
    long before = virtual_clock.polled;
    run(beside_quiet_readers(list_of(in_turn(keep_sleeping(50, 0s), keep_sleeping(50, 1ms)))));
    check_that(virtual_clock.polled - before < 2000,
               "In 100 passes beside 100 quiet descriptors, poll_for was given 2,000 entries or "
               "more. Does epoll take the quiet ones over?");
}
#endif

inline Task<> read_twice(const Pipe* pipe) {
    for (int round = 0; round < 2; ++round) {
        co_await Readable{pipe->reading_end()};
        say(pipe->read());
    }
}

inline Task<> write_to_both_and_work(const Pipe* first, const Pipe* second) {
    for (int round = 0; round < 2; ++round) {
        co_await Sleep{1s};
        second->write("second pipe");
        first->write("first pipe");
        block_for(1s);
    }
}

TEST_CASE("among quiet descriptors, readers wake in order and before the timers" * see("Parking")) {
    Pipe first;
    Pipe second;
    check_timeline(
        timeline_of(beside_quiet_readers(list_of(read_twice(&second), read_twice(&first),
                                                 write_to_both_and_work(&first, &second),
                                                 nap(2s, "timer")))),
        {{2s, "first pipe"},
         {2s, "second pipe"},
         {2s, "timer"},
         {4s, "first pipe"},
         {4s, "second pipe"}},
        {.late = "Does the loop's wait end when a descriptor in the epoll set is ready?",
         .other = "A reader was forgotten. Is it polled again once epoll has reported it?",
         .tied = "Readers wake in the order of their descriptors, and in the same pass as the "
                 "timers. epoll reports them in the order in which they became ready."});
}

template <std::size_t Size>
Task<> fill_frame(const void** where = nullptr) {
    std::array<char, Size> bytes{};
    if (where) {
        *where = &bytes.back();
    }
    co_await Sleep{0s};
    check_that(bytes == std::array<char, Size>{}, "Something else wrote into a live frame.");
}

inline Task<> make_a_second_frame() {
    const void* destroyed = nullptr;
    co_await fill_frame<8>(&destroyed);
    std::size_t before = allocations_so_far();
    Task<> second = fill_frame<8>();
    std::size_t allocations = allocations_so_far() - before;
    if (__asan_address_is_poisoned) {
        check_that(__asan_address_is_poisoned(destroyed) != 0,
                   "AddressSanitizer would not notice a use of a destroyed frame, because its "
                   "memory was kept. Keep no spare frames when the sanitizer is on.");
    } else {
        check_that(allocations == 0, "Calling a coroutine still allocates, although a frame of "
                                     "its size has just been destroyed.");
    }
    co_await second;
}

// The usual build has the sanitizer. Only one with -DHAVE_SANITIZERS=OFF sees a frame reused.
TEST_CASE("a destroyed frame is reused, but under AddressSanitizer it is freed" *
          see("Recycled frames")) {
    run(make_a_second_frame());
}

} // namespace checks
