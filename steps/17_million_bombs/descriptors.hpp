#pragma once

#include "clock.hpp"
#include "epoll.hpp"
#include "waiter.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <poll.h>
#include <utility>
#include <vector>

/// The coroutines that wait to read or to write, by descriptor. A quiet descriptor is parked: epoll
/// watches it in place of poll, until it may be ready.
class Descriptors {
public:
    /// Files a coroutine under its descriptor. `event` is POLLIN to read, or POLLOUT to write.
    void add(int descriptor, short event, Waiter& waiter) {
        unpark(descriptor);
        Lists& lists = waiting_[descriptor];
        (event == POLLIN ? lists.readers : lists.writers).push_back(waiter);
    }

    /// Moves all the coroutines that wait for a descriptor to the back of `ready`.
    void remove(int descriptor, WaitList& ready) {
        unpark(descriptor);
        if (auto entry = waiting_.extract(descriptor)) {
            ready.take_all(entry.mapped().readers);
            ready.take_all(entry.mapped().writers);
        }
    }

    /// Whether any coroutine waits for a descriptor.
    bool any_awaited() {
        while (!parked_.empty() && abandoned(*parked_.begin())) {
            parked_.erase(parked_.begin()); // So that no entry is skipped twice.
        }
        return !parked_.empty() || !std::ranges::all_of(waiting_, abandoned);
    }

    /// Blocks for up to `timeout`, and moves the coroutines whose wait is over to `ready`.
    /// A readable `doorbell` also ends the blocking, though no coroutine waits for it.
    void wait(Duration timeout, WaitList& ready, std::optional<int> doorbell) {
        std::erase_if(waiting_, abandoned);
        if (!any_awaited() && !doorbell) {
            block_for(timeout);
            return;
        }
        timeout = renew_parking(timeout);
        if (poll_waiting(timeout, doorbell)) {
            for (int descriptor : epoll_.take_ready()) {
                unpark(descriptor);
            }
            poll_waiting(0s, doorbell);
        }
        for (const pollfd& entry : polled_) {
            if (entry.revents != 0) {
                waiting_[entry.fd].wake(entry.revents, ready);
            }
        }
        park_quiet();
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

    // Leaves in `polled_` what poll says of each descriptor that is not parked. Returns whether a
    // parked one is ready.
    bool poll_waiting(Duration timeout, std::optional<int> doorbell) {
        polled_.clear();
        for (const auto& [descriptor, lists] : waiting_) {
            polled_.push_back({descriptor, lists.events(), 0});
        }
        if (doorbell) {
            polled_.push_back({*doorbell, POLLIN, 0});
        }
        if (!parked_.empty()) {
            polled_.push_back({epoll_.descriptor(), POLLIN, 0});
        }
        poll_for(polled_, timeout);
        bool parked_is_ready = !parked_.empty() && polled_.back().revents != 0;
        polled_.resize(waiting_.size());
        return parked_is_ready;
    }

    // A few quiet descriptors cost less to poll than to park.
    void park_quiet() {
        if (std::ranges::count(polled_, 0, &pollfd::revents) > most_quiet) {
            for (const pollfd& entry : polled_) {
                if (entry.revents == 0 && epoll_.watch(entry.fd, entry.events)) {
                    parked_.insert(waiting_.extract(entry.fd));
                }
            }
        }
    }

    void unpark(int descriptor) { waiting_.insert(parked_.extract(descriptor)); }

    // epoll forgets a descriptor that is closed, and does not report it. So each is offered to it
    // again, at most once a second. Returns how much of `timeout` the loop may now block for.
    Duration renew_parking(Duration timeout) {
        if (parked_.empty()) {
            return timeout;
        }
        TimePoint start = now();
        if (start < next_renewal_) {
            return std::min<Duration>(timeout, next_renewal_ - start);
        }
        std::erase_if(parked_, abandoned);
        for (auto next = parked_.begin(); next != parked_.end();) {
            const auto& [descriptor, lists] = *next++; // Step on first, since it may be unparked.
            if (!epoll_.watch(descriptor, lists.events())) {
                unpark(descriptor);
            }
        }
        next_renewal_ = start + 1s;
        return timeout - (now() - start); // No task can close a descriptor while the loop blocks.
    }

    static constexpr int most_quiet = 8;

    std::map<int, Lists> waiting_; // The descriptors that are polled in each pass.
    std::map<int, Lists> parked_;
    std::vector<pollfd> polled_;
    Epoll epoll_;
    TimePoint next_renewal_ = TimePoint::min();
};
