#pragma once

#include <vector>

#ifdef __linux__

#include <array>
#include <poll.h>
#include <sys/epoll.h>
#include <unistd.h>

/// A set of descriptors that the system watches for us, at no cost while they are quiet.
class Epoll {
public:
    Epoll() = default;
    Epoll(const Epoll&) = delete;
    Epoll& operator=(const Epoll&) = delete;
    ~Epoll() {
        if (set_ >= 0) {
            close(set_);
        }
    }

    /// The set's own descriptor, which is readable while any in the set is ready.
    int descriptor() const { return set_; }

    /// Asks to be told once that `descriptor` is ready. Returns false if the system refuses.
    bool watch(int descriptor, short events) {
        static_assert(EPOLLIN == POLLIN && EPOLLOUT == POLLOUT);
        if (set_ < 0) {
            set_ = epoll_create1(EPOLL_CLOEXEC);
        }
        epoll_event wish{.events = events | EPOLLONESHOT, .data = {.fd = descriptor}};
        return epoll_ctl(set_, EPOLL_CTL_MOD, descriptor, &wish) == 0 || // If it is in the set.
               epoll_ctl(set_, EPOLL_CTL_ADD, descriptor, &wish) == 0;
    }

    /// The descriptors that have become ready. It does not block.
    std::vector<int> take_ready() const {
        std::vector<int> ready;
        std::array<epoll_event, batch> events{};
        for (int count = batch; count == batch;) {
            count = epoll_wait(set_, events.data(), batch, 0);
            for (int index = 0; index < count; ++index) {
                ready.push_back(events[index].data.fd);
            }
        }
        return ready;
    }

private:
    static constexpr int batch = 32;

    int set_ = -1;
};

#else

/// Only Linux has epoll. This one refuses every descriptor, so they all stay with poll.
struct Epoll {
    /// There is no set to poll.
    static int descriptor() { return -1; }
    /// Refuses.
    static bool watch(int /*descriptor*/, short /*events*/) { return false; }
    /// Reports none.
    static std::vector<int> take_ready() { return {}; }
};

#endif
