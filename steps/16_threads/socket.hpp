#pragma once

#include "descriptor_ref.hpp"
#include "system_calls.hpp"

#include <sys/socket.h>
#include <unistd.h>
#include <utility>

/// Owns the descriptor of a socket.
class Socket {
public:
    /// Takes the descriptor over. From now on a call that would block fails with EAGAIN.
    explicit Socket(int descriptor) : descriptor_{descriptor}, ref_{descriptor} {
        set_flags(descriptor);
    }

    /// Takes the descriptor over and leaves `other` empty.
    Socket(Socket&& other) noexcept
        : descriptor_{std::exchange(other.descriptor_, -1)}, ref_{std::move(other.ref_)} {}

    /// Trades descriptors with `other`, whose destructor then closes our old one.
    Socket& operator=(Socket other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        std::swap(ref_, other.ref_);
        return *this;
    }

    /// Closes the socket. Every task that still uses it gets a std::system_error.
    ~Socket() {
        if (descriptor_ >= 0) {
            prepare_to_close();
            close(descriptor_);
        }
    }

    /// Like a coroutine's handle, the number owns nothing.
    int descriptor() const { return descriptor_; }

private:
    void prepare_to_close() const {
        if (ref_->half_written) { // The peer must not take the part that it has for the whole.
            linger reset{.l_onoff = 1, .l_linger = 0};
            setsockopt(descriptor_, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
        }
        ref_.mark_closed();
    }

    int descriptor_;
    DescriptorRef ref_;
};
