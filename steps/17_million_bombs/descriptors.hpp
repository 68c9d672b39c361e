#pragma once

#include "clock.hpp"
#include "waiter.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <poll.h>
#include <utility>
#include <vector>

/// The coroutines that wait to read or to write, by descriptor.
class Descriptors {
public:
    /// Files a coroutine under its descriptor. `event` is POLLIN to read, or POLLOUT to write.
    void add(int descriptor, short event, Waiter& waiter) {
        Lists& lists = waiting_[descriptor];
        (event == POLLIN ? lists.readers : lists.writers).push_back(waiter);
    }

    /// Moves all the coroutines that wait for a descriptor to the back of `ready`.
    void remove(int descriptor, WaitList& ready) {
        if (auto entry = waiting_.extract(descriptor)) {
            ready.take_all(entry.mapped().readers);
            ready.take_all(entry.mapped().writers);
        }
    }

    /// Whether any coroutine waits for a descriptor.
    bool any_awaited() const { return !std::ranges::all_of(waiting_, abandoned); }

    /// Blocks for up to `timeout`, and moves the coroutines whose wait is over to `ready`.
    /// A readable `doorbell` also ends the blocking, though no coroutine waits for it.
    void wait(Duration timeout, WaitList& ready, std::optional<int> doorbell) {
        std::erase_if(waiting_, abandoned);
        if (waiting_.empty() && !doorbell) {
            block_for(timeout);
            return;
        }
        std::vector<pollfd> polled;
        for (const auto& [descriptor, lists] : waiting_) {
            polled.push_back({descriptor, lists.events(), 0});
        }
        if (doorbell) {
            polled.push_back({*doorbell, POLLIN, 0});
        }
        poll_for(polled, timeout);
        for (const pollfd& entry : polled) {
            if (entry.revents != 0 && entry.fd != doorbell) {
                waiting_[entry.fd].wake(entry.revents, ready);
            }
        }
    }

private:
    struct Lists {
        WaitList readers;
        WaitList writers;

        short events() const {
            int reading = readers.empty() ? 0 : POLLIN;
            int writing = writers.empty() ? 0 : POLLOUT;
            return static_cast<short>(reading | writing);
        }

        // One reader a pass: it may take all the data, and a second one's read would block.
        void wake(short happened, WaitList& ready) {
            constexpr int trouble = POLLERR | POLLHUP | POLLNVAL; // Reported without being asked.
            if (!readers.empty() && (happened & (POLLIN | trouble))) {
                ready.push_back(readers.front());
            }
            if (!writers.empty() && (happened & (POLLOUT | trouble))) {
                ready.push_back(writers.front());
            }
        }
    };

    static bool abandoned(const std::pair<const int, Lists>& entry) {
        return entry.second.events() == 0;
    }

    std::map<int, Lists> waiting_;
};
