#pragma once

#include "failure.hpp"

#include <optional>
#include <stdexcept>
#include <utility>

/// Keeps how a task ended, with a value or with an exception, until that is taken.
template <class T>
class Result : public Failure {
public:
    /// Called by `co_return value;`.
    void return_value(T value) { value_.emplace(std::move(value)); }

    /// Moves the value out, or throws the exception.
    T take() {
        rethrow();
        if (!value_) {
            throw std::logic_error{"There is no value: it was taken before, or never returned."};
        }
        return *std::exchange(value_, std::nullopt);
    }

private:
    std::optional<T> value_; // Empty until `co_return`, so T needs no default constructor.
};

/// A C++20 promise cannot have both `return_value` and `return_void`, so `void` has its own class.
template <>
class Result<void> : public Failure {
public:
    /// Called when the body ends normally.
    void return_void() {}

    /// Throws the exception, if there is one.
    void take() { rethrow(); }
};
