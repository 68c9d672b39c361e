#pragma once

#include "descriptor_ref.hpp"
#include "event_loop.hpp"
#include "waiter.hpp"

#include <coroutine>
#include <utility>

/// One task's wait for a descriptor.
class DescriptorAwaiter : public std::suspend_always {
public:
    /// Begins a wait for `descriptor`. `event` is POLLIN to read, or POLLOUT to write.
    DescriptorAwaiter(DescriptorRef descriptor, short event)
        : descriptor_{std::move(descriptor)}, event_{event} {}

    /// Hands the coroutine to the loop.
    void await_suspend(std::coroutine_handle<> coroutine) {
        waiter_.coroutine = coroutine;
        EventLoop::current().wake_when_ready(descriptor_.number(), event_, waiter_);
    }

    /// Throws if the descriptor's Socket was destroyed in the meantime.
    void await_resume() const { descriptor_.number(); }

private:
    DescriptorRef descriptor_;
    short event_;
    Waiter waiter_;
};
