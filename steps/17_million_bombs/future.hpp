#pragma once

#include "coroutine.hpp"
#include "result.hpp"
#include "runner.hpp"
#include "turn.hpp"

#include <memory>
#include <stdexcept>
#include <type_traits>
#include <utility>

/// What awaiting a cancelled future throws. The cancelled task itself never sees it.
struct CancelledError : std::runtime_error {
    CancelledError() : std::runtime_error{"The task was cancelled."} {}
};

/// Owns a task that runs beside its owner, and keeps its result.
template <class T = void>
class [[nodiscard]] Future {
public:
    /// Starts the task, which gets its first turn after the caller's.
    explicit Future(Task<T> task) : state_{std::make_shared<State>()} {
        Runner::start(state_, keep_result(std::move(task), state_.get()), Turn::runner());
    }

    /// Takes the task over and leaves `other` empty.
    Future(Future&& other) noexcept = default;

    /// Trades tasks with `other`, whose destructor then stops our old one.
    Future& operator=(Future other) noexcept {
        std::swap(state_, other.state_);
        return *this;
    }

    /// Stops the task, unless it has ended.
    ~Future() {
        if (state_) {
            state_->stop();
        }
    }

    /// Stops the task, unless it has ended. Any task may call this, and so may a destructor.
    void cancel() {
        if (state_) {
            state_->stop_after_turn();
        }
    }

    /// Whether the task has finished or was stopped.
    bool done() const { return state()->is_stopped(); }

    /// Waits until the task has ended, and returns its value or throws its exception.
    Task<T> operator co_await() const { return outcome(state()); }

private:
    // On the heap, so that it stays where the task can find it when the future is moved.
    struct State : Runner {
        Result<T> result;
        bool finished = false; // Whether the task reached its end without being stopped.
    };

    static Task<> keep_result(Task<T> task, State* state) {
        try {
            if constexpr (std::is_void_v<T>) {
                co_await task;
            } else {
                state->result.return_value(co_await task);
            }
        } catch (...) {
            state->result.unhandled_exception();
        }
        state->finished = !state->is_stopped();
        state->stop_after_turn(); // Destroys this frame too, and sets `ended`.
    }

    // Shares the state, since the future may be destroyed before the waiting task has its turn.
    static Task<T> outcome(std::shared_ptr<State> state) {
        co_await state->ended;
        if (!state->finished) {
            throw CancelledError{};
        }
        co_return state->result.take();
    }

    const std::shared_ptr<State>& state() const {
        if (!state_) {
            throw std::logic_error{"This Future is empty: it was moved from."};
        }
        return state_;
    }

    std::shared_ptr<State> state_;
};

/// Starts a task beside the caller. It runs for as long as the future is kept.
template <class T>
Future<T> spawn(Task<T> task) {
    return Future<T>{std::move(task)};
}
