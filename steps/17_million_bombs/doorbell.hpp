#pragma once

#include "system_calls.hpp"

#include <array>
#include <sys/socket.h>
#include <unistd.h>

/// Two sockets that are connected to each other. Another thread rings, and the loop's poll returns.
class Doorbell {
public:
    Doorbell() {
        or_throw(socketpair(AF_UNIX, SOCK_STREAM | close_on_exec, 0, ends_.data()), "socketpair");
        set_flags(ends_[0]);
        set_flags(ends_[1]);
    }
    Doorbell(const Doorbell&) = delete;
    Doorbell& operator=(const Doorbell&) = delete;
    ~Doorbell() {
        close(ends_[0]);
        close(ends_[1]);
    }

    /// Readable for as long as some ring has not been answered.
    int descriptor() const { return ends_[0]; }

    /// Sends one byte. Any thread may call this.
    void ring() const { send(ends_[1], "!", 1, 0); }

    /// Takes one byte out again.
    void answer() const {
        char byte = 0;
        recv(ends_[0], &byte, 1, 0);
    }

private:
    std::array<int, 2> ends_{};
};
