#pragma once

#include "descriptor_awaiter.hpp"
#include "descriptor_ref.hpp"

#include <poll.h>
#include <utility>

/// The awaitable "resume me when one read from this descriptor would not block".
class Readable {
public:
    /// Takes the number of a descriptor, as in `Readable{socket.descriptor()}`.
    [[nodiscard]] explicit Readable(DescriptorRef descriptor)
        : descriptor_{std::move(descriptor)} {}

    /// Makes a new awaiter for each `co_await`, so that the waiter is in the frame that waits.
    DescriptorAwaiter operator co_await() const { return DescriptorAwaiter{descriptor_, POLLIN}; }

private:
    DescriptorRef descriptor_;
};
