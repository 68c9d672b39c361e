// What every step from 07 on promises about deadlines, spawn and gather.
#pragma once

#include "06_results/cases.hpp"

namespace checks {

inline Task<> await_later(Future<int> future, std::chrono::seconds moment) {
    co_await Sleep{moment};
    int value = co_await future;
    say("got " + std::to_string(value));
}

inline Task<> say_all(Task<std::vector<int>> task) {
    std::vector<int> values = co_await task;
    std::string text = "got";
    for (int value : values) {
        text.append(" ").append(std::to_string(value));
    }
    say(text);
}

inline Task<> work_for(std::chrono::seconds length) {
    block_for(length);
    co_return;
}

// Never really sleeps, and each turn takes a millisecond of work.
inline Task<> spin_until(const bool* stop) {
    while (!*stop) {
        block_for(1ms);
        co_await Sleep{0s};
    }
}

inline Task<> set_after(Task<> task, bool* flag) {
    co_await task;
    *flag = true;
}

// The lambdas below capture nothing, so they are safe as coroutines.

TEST_CASE("slow work in one task does not delay another's deadline" * see("07: Deadlines")) {
    check_timeline(timeline_of(list_of(nap(3s, "on time"), work_for(2s))), {{3s, "on time"}},
                   {.late = "The loop waited the whole delay. Does it wait only for what is left "
                            "until the deadline?"});
}

TEST_CASE("a sleep counts from the moment it begins" * see("07: Deadlines")) {
    check_timeline(
        timeline_of(list_of(work_for(2s), nap(1s, "rested"))), {{3s, "rested"}},
        {.early = "The deadline was counted from a time that was read before the slow work."});
}

TEST_CASE("an endless zero sleep does not starve a timer" * see("07: The ready queue")) {
    bool stop = false;
    check_timeline(timeline_of(list_of(set_after(nap(20ms, "served"), &stop), spin_until(&stop))),
                   {{20ms, "served"}});
}

TEST_CASE("an enormous sleep in any unit means never" * see("07: Deadlines")) {
    auto main = []() -> Task<> {
        spawn(nap(std::chrono::hours::max(), "woke from hours"));
        spawn(nap(std::chrono::nanoseconds::max(), "woke from nanoseconds"));
        spawn(nap(std::chrono::duration<unsigned long long>::max(), "woke from unsigned"));
        co_await fail_at(24h * 365 * 50, "fifty years");
    };
    check_timeline(
        timeline_of(main()), {{24h * 365 * 50, "error: fifty years"}},
        {.other = "The deadline overflowed into the past. Is a huge length cut down first?"});
    check_that(Witness::alive == 0, "A sleeping task outlived run.");
}

TEST_CASE("a spawned task starts when its spawner suspends, and run waits for it" *
          see("07: Future and spawn")) {
    auto main = []() -> Task<> {
        spawn(parent_of(at_once(), "spawned"));
        spawn(nap(2s, "left behind"));
        say("spawner");
        co_await nap(1s, "spawner done");
    };
    check_timeline(timeline_of(main()),
                   {{0s, "spawner"}, {0s, "spawned"}, {1s, "spawner done"}, {2s, "left behind"}});
}

TEST_CASE("a Future gives its value, whether awaited early or late" * see("07: Future and spawn")) {
    auto main = []() -> Task<> {
        Future<int> early = spawn(answer_after(2s, 1));
        Future<int> late = spawn(answer_after(1s, 2));
        co_await await_later(early, 0s);
        say("frames left: " + std::to_string(Witness::alive));
        co_await await_later(late, 1s);
    };
    check_timeline(timeline_of(main()), {{2s, "got 1"}, {2s, "frames left: 0"}, {3s, "got 2"}},
                   {.other = "Is the waiter woken when the job finishes, and spared the wait if it "
                             "has finished already?"});
}

TEST_CASE("endless spawning does not starve a timer either" * see("07: The ready queue")) {
    auto spawn_until = [](const bool* stop) -> Task<> {
        for (int round = 0; round < 100 && !*stop; ++round) {
            co_await spawn(work_for(1s));
        }
    };
    bool stop = false;
    Timeline timeline =
        timeline_of(list_of(set_after(nap(3s, "served"), &stop), spawn_until(&stop)));
    check_that(
        timeline.size() == 1 && timeline[0].time <= 4s,
        "The timer had to wait until no job was ready. Are the timers looked at in every pass?");
}

TEST_CASE("a failure that is awaited, however late, is reported once" * see("07: Failures")) {
    auto main = []() -> Task<> {
        co_await catching(await_later(spawn(fail_to_answer(1s, "wet fuse")), 3s));
    };
    check_timeline(timeline_of(main()), {{3s, "caught wet fuse"}});
}

TEST_CASE("a failure that nobody awaits comes out of run" * see("07: Failures")) {
    auto detached = []() -> Task<> {
        spawn(fail_at(1s, "detached"));
        spawn(nap(1s, "in the same pass"));
        co_await nap(1h, "too late");
    };
    check_timeline(
        timeline_of(detached()), {{1s, "error: detached"}},
        {.other = "A task with no Future failed, and the loop went on as if it had not."});
    auto held = []() -> Task<> {
        Future<> second = spawn(fail_at(2s, "second"));
        Future<> first = spawn(fail_at(1s, "first"));
        co_await Sleep{3s};
    };
    check_timeline(timeline_of(held()), {{3s, "error: first"}},
                   {.missing = "The failure was swallowed."});
}

TEST_CASE("a task that an error cut short does not pass for finished" * see("07: Jobs")) {
    auto cut_short = [](std::optional<Future<>>* kept) -> Task<> {
        *kept = spawn(nap(1h, "woke"));
        co_await fail_at(1s, "wet fuse");
    };
    auto await = [](Future<> future) -> Task<> { co_await future; };
    std::optional<Future<>> kept;
    timeline_of(cut_short(&kept));
    check_that(timeline_of(await(*kept)).size() == 1,
               "Awaiting its Future in a later run has to throw.");
}

TEST_CASE("awaiting a Future twice is an error" * see("07: Future and spawn")) {
    auto main = [](std::chrono::seconds second_await) -> Task<> {
        Future<int> future = spawn(answer_after(2s, 1));
        spawn(await_later(future, 0s));
        co_await await_later(future, second_await);
    };
    for (std::chrono::seconds moment : {1s, 3s}) {
        Timeline timeline = timeline_of(main(moment));
        check_that(timeline.back().time == moment && timeline.back().text.starts_with("error"),
                   "The second co_await has to throw, at once.");
    }
}

TEST_CASE("tasks that wait only for each other are an error, not a hang" * see("07: Failures")) {
    std::optional<Future<>> first;
    std::optional<Future<>> second;
    auto wait_for = [](std::optional<Future<>>* other) -> Task<> { co_await **other; };
    auto main = [](auto wait, auto* first, auto* second) -> Task<> {
        *first = spawn(wait(second));
        *second = spawn(wait(first));
        co_return;
    };
    Timeline timeline = timeline_of(main(wait_for, &first, &second));
    check_that(timeline.size() == 1 && contains(timeline[0].text, "eadlock"),
               "run has to throw an error with the word \"deadlock\" in it.");
}

TEST_CASE("spawn outside run, and run inside run, are errors" * see("07: Jobs")) {
    auto nested = []() -> Task<> {
        run(at_once());
        co_return;
    };
    check_that(is_misuse([&] { run(nested()); }),
               "run inside a task has to throw std::logic_error.");
    check_that(is_misuse([] { spawn(at_once()); }),
               "spawn with no loop has to throw std::logic_error.");
}

TEST_CASE("gather overlaps its tasks and keeps their order" * see("07: Gather")) {
    check_timeline(timeline_of(say_all(gather(
                       list_of(answer_after(3s, 1), answer_after(1s, 2), answer_after(2s, 3))))),
                   {{3s, "got 1 2 3"}},
                   {.late = "The tasks ran in turn. Are all started before any is waited for?"});
    check_timeline(timeline_of(say_all(gather(std::vector<Task<int>>{}))), {{0s, "got"}});
    check_that(*run(gather(list_of(pack(1)))).at(0).content == 42, "A move-only value was lost.");
}

TEST_CASE("of several failures gather rethrows the earliest" * see("07: Gather")) {
    Timeline timeline =
        timeline_of(catching(gather(list_of(fail_at(2s, "later"), fail_at(1s, "earlier")))));
    check_that(timeline.size() == 1 && timeline[0].text == "caught earlier",
               "Expected only \"caught earlier\", got:\n" + to_text(timeline));
}

} // namespace checks
