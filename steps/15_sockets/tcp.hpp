#pragma once

#include "coroutine.hpp"
#include "descriptor_ref.hpp"
#include "readable.hpp"
#include "sleep.hpp"
#include "socket.hpp"
#include "system_calls.hpp"
#include "writable.hpp"

#include <arpa/inet.h>
#include <cerrno>
#include <cstdint>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <system_error>

/// A port of 127.0.0.1, the address that only this machine can reach.
inline sockaddr_in local_address(std::uint16_t port) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons(port);
    return address;
}

/// A new TCP socket.
inline Socket tcp_socket() {
    Socket made{or_throw(socket(AF_INET, SOCK_STREAM | close_on_exec, 0), "socket")};
    int on = 1;
    // Send a short line at once, and let a restarted server have its port again.
    or_throw(setsockopt(made.descriptor(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on), "setsockopt");
    or_throw(setsockopt(made.descriptor(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on), "setsockopt");
    return made;
}

/// A socket that clients on this machine can connect to. Port 0 stands for any free one.
inline Socket listen_on(std::uint16_t port) {
    Socket listener = tcp_socket();
    sockaddr_in address = local_address(port);
    auto* any_address = reinterpret_cast<sockaddr*>(&address);
    or_throw(bind(listener.descriptor(), any_address, sizeof address), "bind");
    or_throw(listen(listener.descriptor(), SOMAXCONN), "listen");
    return listener;
}

/// The port that a listener was given.
inline std::uint16_t port_of(const Socket& listener) {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    auto* any_address = reinterpret_cast<sockaddr*>(&address);
    or_throw(getsockname(listener.descriptor(), any_address, &size), "getsockname");
    return ntohs(address.sin_port);
}

/// The value of one of a socket's options, such as SO_TYPE.
inline int option_of(int descriptor, int name) {
    int value = 0;
    socklen_t size = sizeof value;
    or_throw(getsockopt(descriptor, SOL_SOCKET, name, &value, &size), "getsockopt");
    return value;
}

/// Whether `accept` failed for a reason that concerns only one client, so that the next may work.
inline bool concerns_one_client(int error, int listener) {
    if (error == EOPNOTSUPP) { // This is also the error for a socket that can never have clients.
        return option_of(listener, SO_TYPE) == SOCK_STREAM;
    }
    return error == EAGAIN || error == EINTR || error == EPERM || is_connection_error(error);
}

/// Waits for the next client of a listener, and returns our end of its connection.
inline Task<Socket> accept_client(DescriptorRef listener) {
    while (true) {
        co_await Readable{listener};
        int descriptor = accept_close_on_exec(listener.number());
        if (descriptor >= 0) {
            co_return Socket{descriptor};
        }
        int error = errno;
        if (error == EMFILE || error == ENFILE || error == ENOBUFS || error == ENOMEM) {
            co_await Sleep{100ms}; // The listener may stay readable, so trying at once could spin.
        } else if (!concerns_one_client(error, listener.number())) {
            throw std::system_error{error, std::generic_category(), "accept"};
        }
    }
}

/// Connects to a port of this machine. Throws a ConnectionError if no program listens there.
inline Task<Socket> connect_to(std::uint16_t port) {
    Socket connection = tcp_socket();
    int descriptor = connection.descriptor();
    sockaddr_in address = local_address(port);
    auto* any_address = reinterpret_cast<sockaddr*>(&address);
    int error = connect(descriptor, any_address, sizeof address) == 0 ? 0 : errno;
    if (error == EINPROGRESS) {
        co_await Writable{descriptor}; // That is how the system says that the attempt is over.
        error = option_of(descriptor, SO_ERROR);
    }
    if (error != 0) {
        throw_error(error, "connect");
    }
    co_return connection;
}
