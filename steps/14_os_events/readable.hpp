#pragma once

#include "descriptor_awaiter.hpp"

#include <stdexcept>

/// The awaitable "resume me when one read from this descriptor would not block".
class Readable {
public:
    /// Refuses a negative descriptor, which poll would ignore for ever.
    [[nodiscard]] explicit Readable(int descriptor) : descriptor_{descriptor} {
        if (descriptor < 0) {
            throw std::invalid_argument{"A descriptor cannot be negative."};
        }
    }

    /// Makes a new awaiter for each `co_await`, so that the waiter is in the frame that waits.
    DescriptorAwaiter operator co_await() const { return DescriptorAwaiter{descriptor_}; }

private:
    int descriptor_;
};
