#pragma once

#include "intrusive_list.hpp"
#include "turn.hpp"

#include <coroutine>
#include <memory>
#include <stdexcept>
#include <thread>

/// Stands in a list for a suspended coroutine. It lives in an awaiter, and so in the frame.
struct Waiter : Link {
    std::coroutine_handle<> coroutine; ///< The one to resume.
    std::weak_ptr<Runner> runner = Turn::runner(); ///< The runner of that coroutine's chain.
    std::thread::id thread = std::this_thread::get_id(); ///< The thread of its loop.

    /// Throws on any other thread, where waking the coroutine would be a data race, or be lost.
    void require_own_thread() const {
        if (thread != std::this_thread::get_id()) {
            throw std::logic_error{"A task was woken or stopped from another thread than its own."};
        }
    }
};

/// Suspended coroutines, in the order in which they began to wait.
using WaitList = IntrusiveList<Waiter>;
