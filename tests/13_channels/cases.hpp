// The idea of a channel: a queue of limited size, at which both senders and receivers can wait.
#pragma once

#include "tasks.hpp"

namespace checks {

using Belt = Channel<Parcel>;

/// Sends a value, and says how that ended.
inline Task<> send_one(Belt* belt, int value) {
    try {
        co_await belt->send(Parcel{value});
        say("sent " + std::to_string(value));
    } catch (const ClosedError&) {
        say("refused " + std::to_string(value));
    }
}

/// Receives once, and says what it got.
inline Task<> receive_one(Belt* belt, const char* name = "receiver") {
    std::optional<Parcel> parcel = co_await belt->receive();
    say(name + (parcel ? " got " + std::to_string(*parcel->content) : " got nothing"));
}

inline Task<> send_then_receive() {
    Belt belt{2};
    Future<> other = spawn(nap(0s, "another task's turn"));
    co_await send_one(&belt, 1);
    co_await send_one(&belt, 2);
    co_await receive_one(&belt);
    co_await receive_one(&belt);
}

TEST_CASE("values come out in order, with no waiting while there is room or a value" *
          see("Sending and receiving")) {
    check_timeline(
        timeline_of(send_then_receive()),
        {{0s, "sent 1"}, {0s, "sent 2"}, {0s, "receiver got 1"}, {0s, "receiver got 2"}},
        {.other = "send has to suspend only if the channel is full, and receive only if it is "
                  "empty. Does receive remove the value that it gives?",
         .tied = "receive has to take the oldest value."});
}

inline Task<> two_receivers_wait() {
    Belt belt{1};
    Future<> first = spawn(receive_one(&belt));
    Future<> second = spawn(receive_one(&belt));
    co_await Sleep{1s};
    co_await send_one(&belt, 1);
    co_await Sleep{1s};
    co_await send_one(&belt, 2);
    co_await Sleep{1s};
}

TEST_CASE("a receiver waits until there is a value for it" * see("Sending and receiving")) {
    const char* not_woken = "A receiver was not woken. Does send wake one?";
    check_timeline(
        timeline_of(two_receivers_wait()),
        {{1s, "sent 1"}, {1s, "receiver got 1"}, {2s, "sent 2"}, {2s, "receiver got 2"}},
        {.overtaken = not_woken,
         .other = "A receiver stopped waiting, though there was no value for it. A task that is "
                  "woken has to look again: is the co_await in a while, and not in an if?",
         .missing = not_woken,
         .tied = "A task that is woken has to be resumed in a later turn."});
}

inline Task<> two_senders_wait() {
    Belt belt{1};
    co_await send_one(&belt, 1);
    Future<> first = spawn(send_one(&belt, 2));
    Future<> second = spawn(send_one(&belt, 2));
    co_await Sleep{1s};
    co_await receive_one(&belt);
    co_await Sleep{1s};
    co_await receive_one(&belt);
    co_await Sleep{1s};
}

TEST_CASE("a sender waits until there is room for it" * see("Sending and receiving")) {
    const char* overfull = "The channel has to hold no more than its capacity. A task that is "
                           "woken has to look again: is the co_await in a while, and not in an if?";
    const char* not_woken = "A sender was not woken. Does receive wake one?";
    check_timeline(timeline_of(two_senders_wait()),
                   {{0s, "sent 1"},
                    {1s, "receiver got 1"},
                    {1s, "sent 2"},
                    {2s, "receiver got 2"},
                    {2s, "sent 2"}},
                   {.overtaken = overfull, .other = not_woken, .missing = not_woken});
}

inline Task<> close_on_receivers() {
    Belt belt{1};
    Future<> first = spawn(receive_one(&belt));
    Future<> second = spawn(receive_one(&belt));
    co_await Sleep{1s};
    belt.close();
    co_await Sleep{1s};
}

TEST_CASE("closing wakes every receiver" * see("Closing")) {
    check_timeline(timeline_of(close_on_receivers()),
                   {{1s, "receiver got nothing"}, {1s, "receiver got nothing"}},
                   {.missing = "Does close wake the receivers that wait, and do they stop waiting "
                               "once the channel is closed?"});
}

inline Task<> close_on_senders() {
    Belt belt{1};
    co_await send_one(&belt, 1);
    Future<> first = spawn(send_one(&belt, 2));
    Future<> second = spawn(send_one(&belt, 2));
    co_await Sleep{1s};
    belt.close();
    co_await Sleep{1s};
    co_await receive_one(&belt);
    co_await receive_one(&belt);
    co_await send_one(&belt, 3);
}

TEST_CASE("a closed channel refuses senders, and gives what it holds and then nothing" *
          see("Closing")) {
    check_timeline(timeline_of(close_on_senders()),
                   {{0s, "sent 1"},
                    {1s, "refused 2"},
                    {1s, "refused 2"},
                    {2s, "receiver got 1"},
                    {2s, "receiver got nothing"},
                    {2s, "refused 3"}},
                   {.overtaken = "Does close wake the senders that wait?",
                    .other = "After close, every send has to throw a ClosedError, also one that "
                             "was waiting. No receive has to wait.",
                    .tied = "The values in a closed channel can still be received."});
}

} // namespace checks
