// The corners: the size of the pool, jobs that outlast their tasks, and misuse of threads.
#pragma once

#include "tasks.hpp"

#include <csignal>
#include <pthread.h>
#include <thread>

namespace checks {

TEST_CASE("four jobs run at once, and the others start in order as workers come free" *
          see("The pool")) {
    check_timeline(timeline_of(list_of(say_square(9), say_square(8), say_square(7), say_square(2),
                                       say_square(3), say_square(1))),
                   {{2s, "4"}, {5s, "9"}, {6s, "1"}, {7s, "49"}, {8s, "64"}, {9s, "81"}});
}

inline Task<> wait_for_ever_after(std::chrono::seconds limit) {
    co_await limited_to(limit, say_square(2));
    Event never;
    co_await never;
}

TEST_CASE("once no job is left, a deadlock is reported" * see("The loop listens")) {
    for (auto limit : {1s, 3s}) {
        Timeline timeline = timeline_of(wait_for_ever_after(limit));
        check_that(timeline.size() == 2 && timeline[1].text.starts_with("error: "),
                   "No job is left, so this deadlock has to be reported.");
    }
}

/// Says all of its own text, long after the task that offloaded it was destroyed.
inline Task<> offload_words(std::string words) {
    auto say_later = [](const std::string& text) {
        block_for(2s);
        say(text);
        return text;
    };
    std::string result = co_await offload(say_later, words);
    say("resumed with " + result);
}

TEST_CASE("a timeout returns on time, and the job runs on with what it owns" *
          see("What the function may use")) {
    std::string words = "too long to be kept inside a std::string";
    check_timeline(timeline_of(list_of(limited_to(1s, offload_words(words)), nap(3s, "end"))),
                   {{1s, "timed out"}, {2s, words}, {3s, "end"}},
                   {.overtaken = "The loop waited for the job, and so did every other task."});
}

TEST_CASE("a job that is cancelled in the queue never starts, and the next one does" *
          see("The pool")) {
    std::vector<Task<>> tasks;
    for (int worker = 0; worker < 4; ++worker) {
        tasks.push_back(limited_to(1s, say_square(3)));
    }
    tasks.push_back(limited_to(2s, offload([] { say("started all the same"); })));
    tasks.push_back(say_square(2));
    Timeline expected(4, {1s, "timed out"});
    expected.insert(expected.end(), {{2s, "timed out"}, {5s, "4"}});
    check_timeline(timeline_of(std::move(tasks)), expected,
                   {.other = "The queue still had a task, though no running job was awaited."});
}

inline Task<> keep_the_loop_busy() {
    co_await nap(1s, "busy");
    block_for(3s);
}

TEST_CASE("a job that ended in time beats its timeout, even if the loop was busy" *
          see("The loop listens")) {
    check_timeline(timeline_of(list_of(limited_to(3s, say_square(2)), keep_the_loop_busy())),
                   {{1s, "busy"}, {4s, "4"}},
                   {.other = "Wake the tasks whose jobs are finished before the sleepers."});
}

inline Task<> offload_a_leaver() {
    return offload([] {
        thread_local Farewell farewell{"the thread ends"};
        block_for(2s);
        throw std::runtime_error{"wet fuse"};
    });
}

TEST_CASE("run waits for a job that was left behind, and no thread outlives it" * see("A worker")) {
    Timeline timeline;
    std::string errors = errors_of([&] {
        timeline = record([] {
            run(limited_to(1s, offload_a_leaver()));
            say("run returned");
        });
    });
    check_timeline(timeline, {{1s, "timed out"}, {2s, "the thread ends"}, {2s, "run returned"}},
                   {.overtaken = "A thread outlived run. The loop has to own it, and join it."});
    check_that(contains(errors, "wet fuse"),
               "An exception that no task can await any more has to be written to standard error.");
}

inline Task<> leave_five_jobs(std::vector<Future<>>* kept) {
    for (int count = 0; count < 5; ++count) {
        kept->push_back(spawn(say_square(2)));
    }
    co_await nap(1s, "end");
}

TEST_CASE("futures of jobs may outlive their run" * see("The pool")) {
    std::vector<Future<>> kept;
    check_timeline(timeline_of(leave_five_jobs(&kept)), {{1s, "end"}});
}

TEST_CASE("a function is destroyed on the loop's thread, soon after its job" *
          see("The wrong thread")) {
    auto farewell = [loop = std::this_thread::get_id()](void* /*nothing*/) {
        say(std::this_thread::get_id() == loop ? "destroyed" : "destroyed by the worker");
    };
    Task<> job = offload([owned = std::shared_ptr<void>{nullptr, farewell}] { block_for(2s); });
    check_timeline(timeline_of(list_of(limited_to(1s, std::move(job)), nap(4s, "end"))),
                   {{1s, "timed out"}, {2s, "destroyed"}, {4s, "end"}});
}

/// Offloads small jobs, and gives some of them up at any moment.
inline Task<> offload_in_a_hurry(unsigned seed, int* wrong) {
    Dice dice{seed};
    auto spell = [](int number) { return std::string(20, '0') + std::to_string(number); };
    for (int number = 0; number < many() / 200; ++number) {
        auto limit = number % 2 == 0 ? 1h : 1us * dice.roll(100);
        try {
            std::string text = co_await with_timeout(limit, offload(spell, number));
            *wrong += text == spell(number) ? 0 : 1;
        } catch (const TimeoutError&) {
            *wrong += limit == 1h ? 1 : 0;
        }
    }
}

TEST_CASE("among many jobs and timeouts, each task gets its own result" * on_the_real_clock *
          see("A worker")) {
    int wrong = 0;
    std::vector<Task<>> tasks;
    for (unsigned seed = 0; seed < 8; ++seed) {
        tasks.push_back(offload_in_a_hurry(seed, &wrong));
    }
    run_together(std::move(tasks));
    check_that(wrong == 0, "A task got the result of another job.");
}

inline Task<> offload_while_busy() {
    Future<> job = spawn(offload([] {}));
    while (!job.done()) {
        co_await Sleep{0s};
    }
    Event never;
    co_await never;
}

TEST_CASE("a deadlock is found even if a job ended just after a poll" * on_the_real_clock *
          see("The loop listens")) {
    for (int round = 0; round < 30; ++round) {
        check_that(is_misuse([] { run(offload_while_busy()); }),
                   "No job is left, so this deadlock has to be reported.");
    }
}

inline Task<> misuse_from_a_worker() {
    Event event;
    Future<> waiter = spawn(awaiting(&event, "woke"));
    co_await Sleep{1s};
    auto set = [&] { event.set(); };
    auto cancel = [&] { waiter.cancel(); };
    for (Action misuse : {Action{set}, Action{cancel}}) {
        bool threw = co_await offload(is_misuse, misuse);
        say(threw ? "refused" : "allowed");
    }
}

TEST_CASE("waking or cancelling a task from another thread is an error" * new_promise *
          see("The wrong thread")) {
    check_timeline(timeline_of(misuse_from_a_worker()), {{1s, "refused"}, {1s, "refused"}},
                   {.other = "On a worker, set and cancel have to throw std::logic_error. Note the "
                             "thread in each waiter."});
}

inline bool takes_signals() {
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
    return !sigismember(&blocked, SIGTERM) || !sigismember(&blocked, SIGINT) ||
           !sigismember(&blocked, SIGUSR1);
}

TEST_CASE("a worker takes no signals, and the loop's thread still does" * new_promise *
          see("Signals")) {
    check_that(!run(offload(takes_signals)), "A signal can be delivered to a worker.");
    check_that(takes_signals(), "The signals of the loop's thread were left blocked.");
}

TEST_CASE("offloading a coroutine does not compile" * new_promise * see("A coroutine is no job")) {
    check_that(refused("offloaded_coroutine"),
               "offload accepts a function that returns a Task, whose body then never runs.");
}

} // namespace checks
