#pragma once

#include <memory>
#include <utility>

class Runner;

/// Says, for as long as it exists, which runner's task is running.
class Turn {
public:
    /// Begins a turn.
    explicit Turn(std::weak_ptr<Runner> runner) : runner_{std::move(runner)} { current_ = this; }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { current_ = nullptr; }

    /// The runner whose turn it is. Empty between turns, and for the task that was given to `run`.
    static std::weak_ptr<Runner> runner() {
        return current_ ? current_->runner_ : std::weak_ptr<Runner>{};
    }

private:
    static inline thread_local const Turn* current_ = nullptr;

    std::weak_ptr<Runner> runner_;
};
