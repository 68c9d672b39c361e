#pragma once

#include "coroutine.hpp"
#include "waiting_line.hpp"

#include <cstddef>
#include <deque>
#include <optional>
#include <stdexcept>
#include <utility>

/// What sending to a closed channel throws.
struct ClosedError : std::runtime_error {
    ClosedError() : std::runtime_error{"The channel is closed."} {}
};

/// Carries values from tasks to tasks, in order. Each value reaches one receiver.
template <class T>
class Channel {
public:
    /// Holds up to `capacity` values that were sent and have not been received.
    explicit Channel(std::size_t capacity) : capacity_{capacity} {
        if (capacity == 0) {
            throw std::invalid_argument{"A Channel needs room for at least one value."};
        }
    }

    /// Waits for room, and puts the value in. Throws a ClosedError if the channel closes first.
    Task<> send(T value) {
        WaitingLine::Place place{senders_};
        while (!place.is_first() || (items_.size() == capacity_ && !closed_)) {
            co_await place;
        }
        put(std::move(value));
    }

    /// Sends if `send` would not have to wait. Otherwise returns false, and leaves `value` alone.
    template <class Value = T>
    bool try_send(Value&& value) {
        if (!closed_ && (!senders_.empty() || items_.size() == capacity_)) {
            return false;
        }
        put(std::forward<Value>(value));
        return true;
    }

    /// Waits for a value and takes it out. Returns nothing once the channel is closed and empty.
    Task<std::optional<T>> receive() {
        WaitingLine::Place place{receivers_};
        while (!place.is_first() || (items_.empty() && !closed_)) {
            co_await place;
        }
        if (items_.empty()) {
            co_return std::nullopt;
        }
        std::optional<T> value{std::in_place, std::move(items_.front())};
        items_.pop_front();
        senders_.wake_first();
        co_return value;
    }

    /// Says that no more will be sent. What is in the channel can still be received.
    void close() {
        closed_ = true;
        senders_.wake_first();
        receivers_.wake_first();
    }

private:
    void put(T value) {
        if (closed_) {
            throw ClosedError{};
        }
        items_.push_back(std::move(value));
        receivers_.wake_first();
    }

    std::size_t capacity_;
    bool closed_ = false;
    std::deque<T> items_;
    WaitingLine senders_;
    WaitingLine receivers_;
};
