// Takes the place of the C library's sleeps in a recorded program. They still sleep, and they move
// the virtual clock too, so that a replay shows how long a blocking call has stopped the loop.
#include "virtual_time.hpp"

#include <cerrno>
#include <chrono>
#include <ctime>
#include <unistd.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved.

extern "C" int nanosleep(const timespec* length, timespec* left) {
    if (gettid() == getpid()) { // The virtual time is that of the main thread.
        checks::advance_time(std::chrono::seconds{length->tv_sec} +
                             std::chrono::nanoseconds{length->tv_nsec});
    }
    errno = clock_nanosleep(CLOCK_MONOTONIC, 0, length, left);
    return errno == 0 ? 0 : -1;
}

extern "C" int usleep(useconds_t microseconds) {
    timespec length{microseconds / 1'000'000, microseconds % 1'000'000 * 1'000L};
    return nanosleep(&length, nullptr);
}

extern "C" unsigned sleep(unsigned seconds) {
    timespec length{seconds, 0};
    return nanosleep(&length, &length) == 0 ? 0 : static_cast<unsigned>(length.tv_sec);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
