#include "virtual_clock.hpp"

#include "other_threads.hpp"
#include "virtual_time.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstdlib>
#include <ctime>
#include <mutex>
#include <poll.h>
#include <pthread.h>
#include <set>
#include <span>
#include <string>
#include <sys/stat.h>
#include <thread>

using checks::virtual_clock;
using std::chrono::nanoseconds;

namespace {

// With INPUT_ARRIVES_MS set, no descriptor is ready before that moment: the player is thinking.
nanoseconds input_arrives() {
    const char* text = std::getenv("INPUT_ARRIVES_MS");
    return std::chrono::milliseconds{text ? std::stol(text) : 0};
}

// The main thread moves the time. Any other that blocks sets an alarm, and really waits for it.
const std::thread::id main_thread = std::this_thread::get_id();
std::atomic<bool> main_thread_waits = false;
std::mutex alarms_mutex;
std::condition_variable time_moved;
std::set<nanoseconds> alarms;

nanoseconds present() {
    std::scoped_lock lock{alarms_mutex};
    return virtual_clock.time;
}

nanoseconds moment_after(nanoseconds duration) {
    nanoseconds start = present();
    return start + std::min(duration, nanoseconds::max() - start);
}

// Moves the time to `end`, or to the first alarm if that is sooner. Tells whether there was one.
bool advance_towards(nanoseconds end) {
    std::scoped_lock lock{alarms_mutex};
    bool rings = !alarms.empty() && *alarms.begin() <= end;
    checks::advance_time((rings ? *alarms.begin() : end) - virtual_clock.time);
    if (rings) {
        alarms.erase(alarms.begin());
        time_moved.notify_all();
    }
    return rings;
}

// Sets an alarm, waits a little for it, and tells whether it has rung.
bool alarm_rings(nanoseconds alarm) {
    std::unique_lock lock{alarms_mutex};
    if (virtual_clock.time < alarm) {
        alarms.insert(alarm);
        timespec limit{}; // Not wait_for, which real_clock_watch.hpp would see.
        clock_gettime(CLOCK_REALTIME, &limit);
        long fraction = limit.tv_nsec + 50'000'000;
        limit = {limit.tv_sec + (fraction / 1'000'000'000), fraction % 1'000'000'000};
        pthread_cond_timedwait(time_moved.native_handle(), alarms_mutex.native_handle(), &limit);
    }
    return virtual_clock.time >= alarm;
}

void block_other_thread(nanoseconds duration) {
    nanoseconds alarm = moment_after(duration);
    while (!alarm_rings(alarm)) {
        // The main thread cannot move the time while it is joining this one.
        if (!main_thread_waits && checks::other_threads_sleep() && !main_thread_waits) {
            advance_towards(alarm);
        }
    }
}

// An epoll set has no type of file, and may hold sockets.
bool is_or_holds_socket(const pollfd& entry) {
    struct stat status{};
    return fstat(entry.fd, &status) == 0 &&
           (S_ISSOCK(status.st_mode) || (status.st_mode & S_IFMT) == 0);
}

// Real time, for what is sent on a socket to arrive, and for a thread to act on its alarm.
#ifdef __linux__
constexpr int milliseconds_to_arrive = 1;
constexpr std::chrono::milliseconds time_to_act{0}; // other_threads.hpp sees when it has.
#else
constexpr int milliseconds_to_arrive = 20; // This has to do for a thread with a new job as well.
constexpr std::chrono::milliseconds time_to_act{20};
#endif

bool becomes_ready(std::span<pollfd> descriptors) {
    checks::let_other_threads_settle();
    int patience =
        std::ranges::any_of(descriptors, is_or_holds_socket) ? milliseconds_to_arrive : 0;
    return poll(descriptors.data(), descriptors.size(), patience) > 0;
}

void block_main_thread(std::span<pollfd> descriptors, nanoseconds duration) {
    struct Waiting {
        Waiting() { main_thread_waits = true; }
        ~Waiting() { main_thread_waits = false; }
    } waiting;
    nanoseconds end = moment_after(duration);
    bool ready = !descriptors.empty() && becomes_ready(descriptors);
    while (!ready && advance_towards(end)) {
        std::this_thread::sleep_for(time_to_act);
        ready = becomes_ready(descriptors);
    }
}

void block(std::span<pollfd> descriptors, nanoseconds duration) {
    if (duration <= nanoseconds::zero()) {
        return;
    }
    if (std::this_thread::get_id() == main_thread) {
        virtual_clock.latest_caller = __builtin_frame_address(0);
        block_main_thread(descriptors, duration);
    } else {
        block_other_thread(duration);
    }
}

} // namespace

std::chrono::steady_clock::time_point now() {
    return checks::virtual_epoch + present();
}

void block_for(nanoseconds duration) {
    block({}, duration);
}

void poll_for(std::span<pollfd> descriptors, nanoseconds timeout) {
    if (std::this_thread::get_id() == main_thread) {
        virtual_clock.polled += std::ssize(descriptors);
    }
    nanoseconds until_input = input_arrives() - present();
    if (!descriptors.empty() && until_input > nanoseconds::zero()) {
        block_for(std::min(timeout, until_input));
    } else if (poll(descriptors.data(), descriptors.size(), 0) <= 0) {
        block(descriptors, timeout);
    }
}
