#pragma once

#include <coroutine>
#include <utility>

/// Keeps the stack flat where symmetric transfer is compiled as a call, as in GCC's debug builds.
class TransferGuard {
public:
    /// Resumes a coroutine, and then each one that `transfer_to` has postponed.
    static void resume(std::coroutine_handle<> coroutine) {
        while (coroutine) {
            transfers_ = 0;
            may_postpone_ = true;
            coroutine.resume();
            coroutine = std::exchange(postponed_, {});
        }
        may_postpone_ = false;
    }

    /// What an `await_suspend` returns to hand over to `next`. Now and then it unwinds the stack.
    static std::coroutine_handle<> transfer_to(std::coroutine_handle<> next) {
        if (!may_postpone_ || ++transfers_ < most_transfers) {
            return next;
        }
        may_postpone_ = false; // There is room for only one postponed coroutine.
        postponed_ = next;
        return std::noop_coroutine();
    }

    /// Called as a frame is destroyed, in case its coroutine is the one that was postponed.
    static void forget(std::coroutine_handle<> coroutine) {
        if (postponed_ == coroutine) {
            postponed_ = {};
        }
    }

private:
    static constexpr int most_transfers = 100;

    // True only under `resume`, since nothing else would pick a postponed coroutine up.
    static inline thread_local bool may_postpone_ = false;
    static inline thread_local int transfers_ = 0;
    static inline thread_local std::coroutine_handle<> postponed_;
};
