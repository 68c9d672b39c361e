#pragma once

#include "coroutine.hpp"

#include <type_traits>
#include <utility>

/// Finds the awaiter of an awaitable, as `co_await` does. Only its return type is used.
template <class Awaitable>
decltype(auto) awaiter_of(Awaitable&& awaitable) {
    if constexpr (requires { std::forward<Awaitable>(awaitable).operator co_await(); }) {
        return std::forward<Awaitable>(awaitable).operator co_await();
    } else if constexpr (requires { operator co_await(std::forward<Awaitable>(awaitable)); }) {
        return operator co_await(std::forward<Awaitable>(awaitable));
    } else {
        return std::forward<Awaitable>(awaitable);
    }
}

/// The type of `co_await` on an `Awaitable`.
template <class Awaitable>
using ValueOf = std::decay_t<decltype(awaiter_of(std::declval<Awaitable>()).await_resume())>;

/// A task that awaits `awaitable`, which is a reference if `Awaitable` is a reference type.
template <class Awaitable>
Task<ValueOf<Awaitable>> task_awaiting(Awaitable awaitable) {
    if constexpr (std::is_reference_v<Awaitable>) {
        co_return co_await awaitable; // GCC 11 and 12 would copy an awaiter that a call returns.
    } else {
        co_return co_await std::move(awaitable);
    }
}

/// Makes a task of any awaitable. The task refers to a named one, and owns a temporary.
template <class Awaitable>
Task<ValueOf<Awaitable>> as_task(Awaitable&& awaitable) {
    static_assert(
        std::is_move_constructible_v<Awaitable>,
        "This awaitable cannot be moved into a task. Keep it in a variable, and pass that.");
    if constexpr (std::is_same_v<std::decay_t<Awaitable>, Task<ValueOf<Awaitable>>>) {
        return awaitable.operator co_await(); // Awaiting a task uses it up, named or not.
    } else {
        return task_awaiting<Awaitable>(std::forward<Awaitable>(awaitable));
    }
}
