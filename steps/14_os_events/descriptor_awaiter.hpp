#pragma once

#include "event_loop.hpp"
#include "waiter.hpp"

#include <coroutine>

/// One task's wait for a descriptor.
class DescriptorAwaiter : public std::suspend_always {
public:
    /// Begins a wait for `descriptor`.
    explicit DescriptorAwaiter(int descriptor) : descriptor_{descriptor} {}

    /// Hands the coroutine to the loop.
    void await_suspend(std::coroutine_handle<> coroutine) {
        waiter_.coroutine = coroutine;
        EventLoop::current().wake_when_readable(descriptor_, waiter_);
    }

private:
    int descriptor_;
    Waiter waiter_;
};
