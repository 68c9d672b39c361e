// The corners of the tuning: what step 16 did right without trying, and a faster loop can get
// wrong.
#pragma once

#include "cases.hpp"
#include "random_program.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace checks {

inline Task<> cancel_two_in_one_bucket() {
    Future<> first = spawn(sleep_exactly(100us, "A"));
    Future<> second = spawn(sleep_exactly(200us, "B"));
    Future<> third = spawn(sleep_exactly(300us, "C"));
    Future<> fourth = spawn(sleep_exactly(400us, "D"));
    Future<> fifth = spawn(sleep_exactly(500us, "E"));
    co_await Sleep{0s};
    first.cancel(); // Before the bucket is sorted,
    co_await second;
    fifth.cancel(); // and after.
    co_await fourth;
}

TEST_CASE("a cancelled sleeper leaves its bucket, and the others keep their order" *
          see("Leaving a bucket")) {
    check_timeline(
        timeline_of(cancel_two_in_one_bucket()), {{200us, "B"}, {300us, "C"}, {400us, "D"}},
        {.overtaken = "Removing an entry has moved another. Is the bucket sorted again?"});
}

inline Task<> beat_limits(int rounds) {
    Future<> neighbour = spawn(keep_sleeping(1, 1h)); // Keeps the bucket of the limits alive.
    co_await Sleep{0s};
    for (int round = 0; round < rounds; ++round) {
        co_await with_timeout(1h, keep_sleeping(1, 0s));
        co_await with_timeout(2h + round * 1s, keep_sleeping(1, 0s)); // In a bucket of its own.
    }
}

TEST_CASE("cancelled sleepers make no bucket grow, and leave none behind" *
          see("Leaving a bucket")) {
    check_that(memory_is_flat([](int rounds) { run(beat_limits(rounds)); }),
               "Memory grows with each timeout that is cancelled. What is kept of it?");
}

TEST_CASE("a zero sleep allocates nothing" * see("Zero sleeps")) {
    check_that(allocations_to_run(with_timeout(1h, keep_sleeping(1000, 0s))) < 100,
               "Zero sleeps allocate. Does each still make a bucket?");
}

TEST_CASE("a zero sleep ends after the timers that were overdue, and before the others" *
          see("Zero sleeps")) {
    check_timeline(
        timeline_of(list_of(nap(0s, "first zero"), nap(1s, "overdue"), nap(3s, "later"),
                            in_turn(work_for(2s), nap(0s, "second zero")), work_for(2s))),
        {{4s, "first zero"}, {4s, "overdue"}, {4s, "second zero"}, {4s, "later"}},
        {.tied = "The deadline of a zero sleep is the moment at which it begins."});
}

TEST_CASE("among quiet descriptors, a file, /dev/null and a hang-up still wake a reader" *
          see("What epoll refuses")) {
    TemporaryFile file;
    int nothing = checked(open("/dev/null", O_RDONLY), "open");
    Pipe pipe;
    check_timeline(timeline_of(beside_quiet_readers(
                       list_of(watch(file.descriptor(), "file"), watch(nothing, "/dev/null"),
                               watch(900, "never opened"), watch(pipe.reading_end(), "hang-up"),
                               close_after(1s, &pipe)))),
                   {{0s, "file"}, {0s, "/dev/null"}, {0s, "never opened"}, {1s, "hang-up"}},
                   {.other = "epoll refuses some descriptors, which poll reports as ready."});
    close(nothing);
}

inline Task<> use_every_descriptor(Pipe* pipe) {
    rlimit limit{};
    checked(getrlimit(RLIMIT_NOFILE, &limit), "getrlimit");
    rlimit reached = limit;
    int lowest_free = checked(dup(pipe->reading_end()), "dup");
    close(lowest_free);
    reached.rlim_cur = static_cast<rlim_t>(lowest_free);
    checked(setrlimit(RLIMIT_NOFILE, &reached), "setrlimit");
    co_await Sleep{0s};
    co_await Sleep{0s};
    checked(setrlimit(RLIMIT_NOFILE, &limit), "setrlimit");
    pipe->write("x");
}

TEST_CASE("the loop works with no descriptor to spare for epoll" * see("What epoll refuses")) {
    Pipe pipe;
    check_timeline(timeline_of(beside_quiet_readers(
                       list_of(watch(pipe.reading_end(), "woke"), use_every_descriptor(&pipe)))),
                   {{0s, "woke"}});
}

TEST_CASE("among quiet descriptors, a second waiter on a descriptor is not forgotten" *
          see("Waiters that come and go")) {
    SocketPair sockets;
    int ours = sockets.ours->descriptor();
    check_timeline(timeline_of(beside_quiet_readers(
                       list_of(watch(ours, "first reader"),
                               in_turn(nap(1s, "later"), watch_for_room(ours, "writable")),
                               in_turn(nap(2s, "later"), watch(ours, "second reader")),
                               after(3s, [&] { sockets.theirs.reset(); })))),
                   {{1s, "later"},
                    {1s, "writable"},
                    {2s, "later"},
                    {3s, "first reader"},
                    {3s, "second reader"}},
                   {.overtaken = "A descriptor has to be watched for all that its waiters want."});
}

TEST_CASE("cancelled readers do not hide a deadlock" * see("Waiters that come and go")) {
    Event never;
    Timeline timeline = timeline_of(
        in_turn(beside_quiet_readers(list_of(nap(1s, "cancelled"))), awaiting(&never, "woke")));
    check_that(timeline.size() == 2 && contains(timeline[1].text, "eadlock") &&
                   timeline[1].time == 1s,
               "The loop still waited for descriptors whose readers had all been cancelled.");
}

TEST_CASE("among quiet descriptors, destroying a Socket ends its waits at once" * new_promise *
          see("Waiters that come and go")) {
    SocketPair sockets;
    Timeline timeline = timeline_of(beside_quiet_readers(list_of(
        watch(sockets.ours->descriptor(), "woke"), after(300ms, [&] { sockets.ours.reset(); }))));
    check_that(timeline.size() == 1 && timeline[0].time == 300ms &&
                   timeline[0].text.starts_with("error: "),
               "The reader of a destroyed Socket has to get an exception at once.");
}

TEST_CASE("a descriptor that is closed by hand wakes its reader within a second" *
          see("A descriptor that is closed by hand")) {
    Pipe pipe;
    int copy = checked(dup(pipe.reading_end()), "dup");
    Timeline timeline = timeline_of(
        beside_quiet_readers(list_of(watch(copy, "woke"), after(300ms, [&] { close(copy); }))));
    check_that(timeline.size() == 1 && timeline[0].text == "woke" && timeline[0].time <= 1300ms,
               "The reader was not woken. epoll does not report that a descriptor was closed.");
}

inline Task<> reuse_number(int number, Pipe* old_pipe, Pipe* new_pipe) {
    co_await finishes_within(1s, watch(number, "the cancelled reader woke"));
    checked(dup2(new_pipe->reading_end(), number), "dup2");
    Future<> old_data = spawn(write_after(1s, old_pipe, "x"));
    Future<> new_data = spawn(write_after(2s, new_pipe, "x"));
    co_await watch(number, "woke");
}

TEST_CASE("the next descriptor with the same number has a wait of its own" *
          see("A descriptor that is closed by hand")) {
    Pipe old_pipe;
    Pipe new_pipe;
    int number = checked(dup(old_pipe.reading_end()), "dup");
    check_timeline(
        timeline_of(beside_quiet_readers(list_of(reuse_number(number, &old_pipe, &new_pipe)))),
        {{3s, "woke"}},
        {.early = "epoll reported the old pipe, which had this number before.",
         .other = "The set has never heard of the new pipe, although it knows the number."});
    close(number);
}

TEST_CASE("among quiet descriptors, waits of under a millisecond do not spin" * on_the_real_clock *
          see("Parking")) {
    Cost cost = cost_of([] { run(beside_quiet_readers(list_of(keep_sleeping(200, 900us)))); });
    check_that(!cost.spun_through(50), "The loop spun. epoll_wait counts in whole milliseconds.");
}

inline Task<> burst_after_burst() {
    for (auto make : {fill_frame<8>, fill_frame<200>, fill_frame<400>}) {
        std::vector<Task<>> burst;
        for (int index = 0; index < 3000; ++index) {
            burst.push_back(make(nullptr));
        }
    }
    co_return;
}

inline Task<> make_for_later(std::vector<Task<>>* later, std::size_t* kept) {
    std::size_t before = memory_in_use();
    co_await burst_after_burst();
    *kept = memory_in_use() - before;
    later->push_back(fill_frame<8>());
}

TEST_CASE("spare frames are few and end with their loop, and a frame may outlive it" *
          see("Frames that outlive the loop")) {
    std::size_t before = memory_in_use();
    std::size_t kept = 0;
    {
        std::vector<Task<>> later;
        run(make_for_later(&later, &kept));
        run(std::move(later.front()));
    }
    bool all_freed = memory_in_use() == before;
    check_that(kept < 500'000, "The frames of 9,000 destroyed tasks were kept. Is there a limit?");
    check_that(all_freed, "run has returned, and its spare frames were not freed.");
}

TEST_CASE("random programs print what they print on step 16, at the same times" * at_random *
          new_promise * see("The same results")) {
    constexpr const char* cause = "The expected lines are those of random_program.hpp on step 16.";
    for (int seed = 1; seed <= many() / 10'000; ++seed) {
        Timeline expected =
            record_program({.command = {STEP_CHECKS "/random_program", std::to_string(seed)}});
        RandomProgram program{static_cast<unsigned>(seed)};
        check_timeline(timeline_of(program.main()), expected, always(cause));
    }
}

} // namespace checks
