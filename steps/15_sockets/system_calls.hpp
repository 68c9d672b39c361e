#pragma once

#include <cerrno>
#include <fcntl.h>
#include <sys/socket.h>
#include <system_error>

/// Returns the result of a system call, or throws the error if the call failed.
inline int or_throw(int result, const char* call) {
    if (result < 0) {
        throw std::system_error{errno, std::generic_category(), call};
    }
    return result;
}

/// A failure that the peer or the network has caused, as opposed to a bug in this program.
struct ConnectionError : std::system_error {
    /// Takes a value of `errno`, and the name of the call that failed.
    ConnectionError(int error, const char* call)
        : std::system_error{error, std::generic_category(), call} {}
};

/// Whether the peer or the network can cause this value of `errno`.
inline bool is_connection_error(int error) {
    switch (error) {
    case ECONNABORTED:
    case ECONNREFUSED:
    case ECONNRESET:
    case EHOSTDOWN:
    case EHOSTUNREACH:
    case ENETDOWN:
    case ENETRESET:
    case ENETUNREACH:
#ifdef ENONET
    case ENONET:
#endif
    case ENOPROTOOPT:
    case ENOTCONN:
    case EOPNOTSUPP:
    case EPIPE:
    case EPROTO:
    case ETIMEDOUT:
        return true;
    default:
        return false;
    }
}

/// Throws a ConnectionError if `error` is one, and otherwise a plain std::system_error.
[[noreturn]] inline void throw_error(int error, const char* call) {
    if (is_connection_error(error)) {
        throw ConnectionError{error, call};
    }
    throw std::system_error{error, std::generic_category(), call};
}

/// Makes a call that would block fail with EAGAIN, and keeps the descriptor from child processes.
inline void set_flags(int descriptor) {
    or_throw(fcntl(descriptor, F_SETFL, O_NONBLOCK), "fcntl");
    or_throw(fcntl(descriptor, F_SETFD, FD_CLOEXEC), "fcntl");
}

// Another thread may start a process before `set_flags` is called. Most systems can therefore set
// close-on-exec as they create a socket. macOS cannot.
#ifdef SOCK_CLOEXEC
/// To be added to the type of a new socket.
inline constexpr int close_on_exec = SOCK_CLOEXEC;

/// Calls `accept`, and returns its result.
inline int accept_close_on_exec(int listener) {
    return accept4(listener, nullptr, nullptr, close_on_exec);
}
#else
/// Adds nothing to the type of a new socket.
inline constexpr int close_on_exec = 0;

/// Calls `accept`, and returns its result.
inline int accept_close_on_exec(int listener) {
    return accept(listener, nullptr, nullptr);
}
#endif
