#pragma once

#include "intrusive_list.hpp"
#include "turn.hpp"

#include <coroutine>
#include <memory>

/// Stands in a list for a suspended coroutine. It lives in an awaiter, and so in the frame.
struct Waiter : Link {
    std::coroutine_handle<> coroutine; ///< The one to resume.
    std::weak_ptr<Runner> runner = Turn::runner(); ///< The runner of that coroutine's chain.
};

/// Suspended coroutines, in the order in which they began to wait.
using WaitList = IntrusiveList<Waiter>;
