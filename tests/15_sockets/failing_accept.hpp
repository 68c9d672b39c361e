// On Linux this stands in for the C library's accept and accept4, so that a case can make one fail.
#pragma once

#ifdef __linux__
#include <cerrno>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <utility>

namespace checks {

/// Unless this is 0, the next call fails with it.
inline int next_accept_error = 0;

} // namespace checks

// They are not inline, since they also have to replace the sanitizers' own versions.
// NOLINTBEGIN(misc-definitions-in-headers, readability-inconsistent-declaration-parameter-name)
extern "C" int accept4(int listener, sockaddr* address, socklen_t* size, int flags) {
    if (checks::next_accept_error != 0) {
        errno = std::exchange(checks::next_accept_error, 0);
        return -1;
    }
    return static_cast<int>(syscall(SYS_accept4, listener, address, size, flags));
}

extern "C" int accept(int listener, sockaddr* address, socklen_t* size) {
    return accept4(listener, address, size, 0);
}
// NOLINTEND(misc-definitions-in-headers, readability-inconsistent-declaration-parameter-name)
#endif
