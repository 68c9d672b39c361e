// The exercise adds the name: Callback
#include "tasks.hpp"

#include <functional>

namespace checks {

struct Operation {
    bool ends_at_once = false;
    std::function<void(Parcel)> done = nullptr;
};

Task<> await_operation(Operation* operation) {
    auto start = [operation](std::function<void(Parcel)> done) -> std::function<void()> {
        operation->done = std::move(done);
        if (operation->ends_at_once) {
            operation->done(Parcel{1});
        }
        return [] { say("cancelled"); };
    };
    Parcel parcel = co_await Callback<Parcel>{start};
    say_got(parcel);
}

const Causes cancelled_in_vain{.other = "An operation that has ended must not be cancelled."};

TEST_CASE("the task gets the value, in a turn of its own") {
    Operation operation;
    auto finish = [&] {
        operation.done(Parcel{7});
        say("done returned");
    };
    check_timeline(
        timeline_of(list_of(await_operation(&operation), after(1s, finish))),
        {{1s, "done returned"}, {1s, "got 7"}},
        {.other = cancelled_in_vain.other,
         .tied = "The task ran inside the callback. Wake it, and let the loop resume it."});
}

Task<> await_later() {
    auto start = [](const std::function<void(int)>& done) -> std::function<void()> {
        say("started");
        done(1);
        return [] {};
    };
    Callback<int> callback{start};
    co_await Sleep{1s};
    co_await callback;
}

TEST_CASE("the operation starts at the co_await, and no sooner") {
    check_timeline(timeline_of(await_later()), {{1s, "started"}},
                   {.early = "The constructor called start. It should only keep the function, for "
                             "await_suspend to call."});
}

Task<> await_then_sleep(Operation* operation) {
    co_await await_operation(operation);
    co_await nap(1s, "slept");
}

TEST_CASE("an operation that ends at once does not suspend the task") {
    Operation operation{.ends_at_once = true};
    check_timeline(timeline_of(list_of(await_then_sleep(&operation), say_at_once("other"))),
                   {{0s, "got 1"}, {0s, "other"}, {1s, "slept"}},
                   {.early = "The task did not suspend, and was woken as well.",
                    .tied = "If await_suspend returns false, the task continues at once."});
}

TEST_CASE("destroying the frame cancels the operation") {
    Operation operation;
    check_timeline(timeline_of(list_of(await_operation(&operation), fail_at(1s, "wet fuse"))),
                   {{1s, "cancelled"}, {1s, "error: wet fuse"}},
                   {.overtaken = "The operation still has a callback that points into the freed "
                                 "frame. Cancel it in the awaiter's destructor."});
}

TEST_CASE("a task that is destroyed between the callback and its turn cancels nothing") {
    Operation operation;
    auto finish_and_fail = [&] {
        operation.done(Parcel{7});
        throw std::runtime_error{"wet fuse"};
    };
    check_timeline(timeline_of(list_of(await_operation(&operation), after(1s, finish_and_fail))),
                   {{1s, "error: wet fuse"}}, cancelled_in_vain);
}

} // namespace checks
