// The exercise adds the name: Label
#include "tasks.hpp"

#include <array>

namespace checks {

// Gives itself a label, and awaits `inner`.
Task<> with_label(const char* text, Task<> inner) {
    co_await Label{text};
    co_await std::move(inner);
}

void say_backtrace(Future<>* future) {
    std::string line = "backtrace:";
    for (const std::string& label : future->backtrace()) {
        line += " " + label;
    }
    say(line);
}

Task<> inspect_after_a_second(Task<> task) {
    Future<> future = spawn(std::move(task));
    co_await Sleep{1s};
    say_backtrace(&future);
}

TEST_CASE("a backtrace has the labels of a chain, innermost first") {
    Task<> chain = with_label("outer", with_label("inner", nap(1h, "woke")));
    check_timeline(timeline_of(inspect_after_a_second(std::move(chain))),
                   {{1s, "backtrace: inner outer"}},
                   {.other = "The innermost label has to come first."});
}

Task<> label_beside_another_task() {
    Future<> other = spawn(parent_of(at_once(), "another task's turn"));
    co_await Label{"task"};
    say("labelled");
}

TEST_CASE("a label does not end the turn") {
    check_timeline(timeline_of(label_beside_another_task()), {{0s, "labelled"}},
                   {.other = "The coroutine has to continue in the same turn. What does a "
                             "co_await do if await_suspend returns false?"});
}

Task<> work_in_stages() {
    co_await Label{"starting"};
    co_await with_label("child", nap(2s, "child ends"));
    co_await Label{"resting"};
    co_await Sleep{2s};
}

Task<> inspect_two_tasks() {
    Future<> worker = spawn(work_in_stages());
    Future<> other = spawn(with_label("other", nap(1h, "woke")));
    co_await Sleep{1s};
    say_backtrace(&worker);
    co_await Sleep{2s};
    say_backtrace(&worker);
    co_await Sleep{2s};
    say_backtrace(&worker);
    other.cancel();
    say_backtrace(&other);
}

TEST_CASE("a backtrace shows its own chain as it is now") {
    check_timeline(timeline_of(inspect_two_tasks()),
                   {{1s, "backtrace: child starting"},
                    {2s, "child ends"},
                    {3s, "backtrace: resting"},
                    {5s, "backtrace:"},
                    {5s, "backtrace:"}},
                   {.other = "A label belongs to one frame, and only the frames of this future's "
                             "chain count. A future that is done has no labels."});
}

TEST_CASE("a backtrace passes through coroutines that have no label") {
    const std::array<const char*, 4> texts{"cut", "dial", "fetch", "wait"};
    Dice dice{seed()};
    Task<> chain = nap(1h, "woke");
    std::string expected = "backtrace:";
    for (int depth = 5 + dice.roll(5); depth > 0; --depth) {
        const char* text = texts.at(dice.roll(4));
        chain = with_label(text, parent_of(std::move(chain), "returned"));
        expected += std::string{" "} + text;
    }
    check_timeline(timeline_of(inspect_after_a_second(std::move(chain))), {{1s, expected}},
                   {.other = "A coroutine with no label is left out, but its child may have one."});
}

} // namespace checks
