#pragma once

#include "descriptor_awaiter.hpp"
#include "descriptor_ref.hpp"

#include <poll.h>
#include <utility>

/// The awaitable "resume me when this descriptor has room for some bytes".
class Writable {
public:
    /// Takes the number of a descriptor, as in `Writable{socket.descriptor()}`.
    [[nodiscard]] explicit Writable(DescriptorRef descriptor)
        : descriptor_{std::move(descriptor)} {}

    /// Makes a new awaiter for each `co_await`, so that the waiter is in the frame that waits.
    DescriptorAwaiter operator co_await() const { return DescriptorAwaiter{descriptor_, POLLOUT}; }

private:
    DescriptorRef descriptor_;
};
