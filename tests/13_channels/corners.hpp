// The corners of a channel: fairness, tasks that are stopped in line, and sending without a wait.
#pragma once

#include "cases.hpp"

namespace checks {

TEST_CASE("a channel needs room for a value" * see("Sending and receiving")) {
    check_that(is_misuse([] { Belt none{0}; }), "A capacity of 0 has to throw invalid_argument.");
}

constexpr const char* jumped_the_line =
    "Waiting tasks have to be served in the order in which they came, and a newcomer has to stand "
    "behind them even if it could be served at once.";

inline Task<> a_receiver_comes_late() {
    Belt belt{3};
    Future<> first = spawn(receive_one(&belt, "first"));
    Future<> second = spawn(receive_one(&belt, "second"));
    co_await Sleep{1s};
    for (int value = 1; value <= 3; ++value) {
        co_await belt.send(Parcel{value});
    }
    co_await receive_one(&belt, "newcomer");
}

TEST_CASE("receivers are served in the order in which they came" * see("Fairness")) {
    check_timeline(timeline_of(a_receiver_comes_late()),
                   {{1s, "first got 1"}, {1s, "second got 2"}, {1s, "newcomer got 3"}},
                   {.other = jumped_the_line, .tied = jumped_the_line});
}

inline Task<> a_sender_comes_late() {
    Belt belt{2};
    co_await belt.send(Parcel{1});
    co_await belt.send(Parcel{2});
    Future<> first = spawn(send_one(&belt, 3));
    co_await Sleep{1s};
    co_await belt.receive();
    co_await belt.receive();
    co_await send_one(&belt, 4);
}

TEST_CASE("senders are served in the order in which they came" * see("Fairness")) {
    check_timeline(timeline_of(a_sender_comes_late()), {{1s, "sent 3"}, {1s, "sent 4"}},
                   {.tied = jumped_the_line});
}

constexpr Causes wake_up_lost{
    .other = "A value has to move only in the turn of the task that sends or receives it.",
    .missing = "The cancelled task took its wake-up with it. Does it wake the next in line as it "
               "leaves?"};

inline Task<> cancel_a_woken_receiver() {
    Belt belt{1};
    Future<> first = spawn(receive_one(&belt, "first"));
    Future<> second = spawn(receive_one(&belt, "second"));
    co_await Sleep{1s};
    co_await belt.send(Parcel{1});
    first.cancel();
    co_await Sleep{1s};
}

TEST_CASE("if a receiver is woken and then cancelled, the next one gets the value" *
          see("Cancelled in line")) {
    check_timeline(timeline_of(cancel_a_woken_receiver()), {{1s, "second got 1"}}, wake_up_lost);
}

inline Task<> cancel_a_woken_sender() {
    Belt belt{1};
    co_await belt.send(Parcel{1});
    Future<> first = spawn(send_one(&belt, 2));
    Future<> second = spawn(send_one(&belt, 3));
    co_await Sleep{1s};
    co_await belt.receive();
    first.cancel();
    co_await Sleep{1s};
    belt.close();
    co_await receive_one(&belt);
}

TEST_CASE("if a sender is woken and then cancelled, it sends nothing and the next has its room" *
          see("Cancelled in line")) {
    check_timeline(timeline_of(cancel_a_woken_sender()), {{1s, "sent 3"}, {2s, "receiver got 3"}},
                   {.overtaken = wake_up_lost.other, .other = wake_up_lost.missing});
}

inline Task<> count_one_value(Belt* belt, int* received) {
    co_await belt->receive();
    ++*received;
}

inline Task<> serve_many_receivers(int count, int* received) {
    Belt belt{1};
    std::vector<Future<>> receivers;
    for (int index = 0; index < count; ++index) {
        receivers.push_back(spawn(count_one_value(&belt, received)));
    }
    for (int index = 0; index < count; ++index) {
        co_await belt.send(Parcel{1});
    }
    co_await Sleep{1s};
}

// If each value woke every receiver, this would take minutes.
TEST_CASE("a value wakes one of many receivers, not all" * see("Fairness")) {
    mute_debug_prints();
    int count = std::min(many() / 4, 100'000);
    int received = 0;
    run(serve_many_receivers(count, &received));
    check_that(received == count, "Not every receiver got its value.");
}

// A template, so that it compiles even where a channel has no try_send.
template <class AnyBelt>
Task<> try_sending() {
    AnyBelt belt{1};
    if constexpr (requires { belt.try_send(Parcel{1}); }) {
        auto try_to_send = [&](int value) {
            Parcel parcel{value};
            bool sent = belt.try_send(std::move(parcel));
            say((sent ? "sent " : "no room for ") + std::to_string(value));
            // NOLINTNEXTLINE(bugprone-use-after-move): a refused value is not moved from.
            if (!sent && !parcel.content) {
                say("but the value was moved from");
            }
        };
        Future<> receiver = spawn(receive_one(&belt));
        co_await Sleep{1s};
        try_to_send(1);
        try_to_send(2); // The channel is full.
        co_await Sleep{1s};
        try_to_send(3);
        Future<> sender = spawn(send_one(&belt, 4));
        co_await Sleep{1s};
        co_await belt.receive();
        try_to_send(5); // There is room, but the sender has waited for it.
        co_await sender;
        belt.close();
        try {
            try_to_send(6);
        } catch (const ClosedError&) {
            say("refused 6");
        }
    } else {
        say("Channel has no try_send");
    }
    co_return;
}

TEST_CASE("try_send sends only if send would not have to wait" * new_promise *
          see("Sending without waiting")) {
    check_timeline(timeline_of(try_sending<Belt>()),
                   {{1s, "sent 1"},
                    {1s, "no room for 2"},
                    {1s, "receiver got 1"},
                    {2s, "sent 3"},
                    {3s, "no room for 5"},
                    {3s, "sent 4"},
                    {3s, "refused 6"}},
                   {.other = "try_send has to wake a receiver as send does, return false if the "
                             "channel is full or a sender is in line, and throw if it is closed. "
                             "When it returns false, it has to leave the value alone."});
}

inline Task<> receive_or_say_misuse(Belt* belt) {
    try {
        co_await belt->receive();
    } catch (const std::logic_error&) {
        say("caught a logic_error");
    }
}

inline Task<> destroy_the_channel_first(bool close_it) {
    auto belt = std::make_unique<Belt>(1);
    Future<> receiver = spawn(receive_or_say_misuse(belt.get()));
    co_await Sleep{1s};
    if (close_it) {
        belt->close(); // This wakes the receiver.
    }
    belt.reset();
    co_await Sleep{1s};
}

inline Task<> stop_a_task_after_its_channel() {
    auto belt = std::make_unique<Belt>(1);
    Future<> receiver = spawn(guarded("receiver", receive_one(belt.get())));
    co_await Sleep{1s};
    belt.reset();
}

TEST_CASE("a channel may be destroyed before the tasks that wait on it" *
          see("A channel that is destroyed first")) {
    check_timeline(timeline_of(stop_a_task_after_its_channel()), {{1s, "receiver cleaned up"}});
    check_timeline(timeline_of(destroy_the_channel_first(true)), {{1s, "caught a logic_error"}},
                   {.missing = "A task that was already woken must not use the channel."});
}

TEST_CASE("destroying a channel wakes the tasks that wait on it, with an error" * new_promise *
          see("A channel that is destroyed first")) {
    check_timeline(timeline_of(destroy_the_channel_first(false)), {{1s, "caught a logic_error"}},
                   {.missing = "The receiver was left to wait for ever."});
}

} // namespace checks
