#include "clock.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <thread>

TimePoint now() {
    return std::chrono::steady_clock::now();
}

void block_for(Duration duration) {
    std::this_thread::sleep_for(duration);
}

void poll_for(std::span<pollfd> descriptors, Duration timeout) {
    // poll takes milliseconds in an int. Rounded down, the last one would be spent spinning.
    auto wait =
        std::chrono::ceil<std::chrono::milliseconds>(std::clamp<Duration>(timeout, 0s, 24h));
    int ready = poll(descriptors.data(), descriptors.size(), static_cast<int>(wait.count()));
    if (ready < 0 && errno != EINTR) {
        throw std::system_error{errno, std::generic_category(), "poll"};
    }
}
