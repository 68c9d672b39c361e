#pragma once

#include "clock.hpp"
#include "waiter.hpp"

#include <algorithm>
#include <map>
#include <poll.h>
#include <utility>
#include <vector>

/// The coroutines that wait to read, by descriptor.
class Descriptors {
public:
    /// Files a coroutine under its descriptor.
    void add(int descriptor, Waiter& reader) { readers_[descriptor].push_back(reader); }

    /// Whether any coroutine waits for a descriptor.
    bool any_awaited() const { return !std::ranges::all_of(readers_, abandoned); }

    /// Blocks for up to `timeout`, and moves the coroutines that can read to the back of `ready`.
    void wait(Duration timeout, WaitList& ready) {
        std::erase_if(readers_, abandoned);
        if (readers_.empty()) {
            block_for(timeout);
            return;
        }
        std::vector<pollfd> polled;
        for (const auto& [descriptor, readers] : readers_) {
            polled.push_back({descriptor, POLLIN, 0});
        }
        poll_for(polled, timeout);
        for (const pollfd& entry : polled) {
            // One reader a pass: it may take all the data, and a second one's read would block.
            if (entry.revents != 0) {
                ready.push_back(readers_[entry.fd].front());
            }
        }
    }

private:
    static bool abandoned(const std::pair<const int, WaitList>& entry) {
        return entry.second.empty();
    }

    std::map<int, WaitList> readers_;
};
