// The work that every loop in the benchmark has to do. Each defines these functions its own way,
// and reports each unit of work to the meter.
#pragma once

#include <chrono>
#include <cstddef>
#include <ctime>
#include <span>
#include <stdexcept>
#include <vector>

using namespace std::chrono_literals;

using Clock = std::chrono::steady_clock;
using Period = std::chrono::milliseconds;
using Periods = std::span<const Period>;

/// The two ends of a TCP connection over loopback.
struct Connection {
    int client;
    int server;
};

/// The sockets of an echo. The contender owns them.
struct Network {
    std::vector<Connection> connections; ///< The client uses these in turn.
    std::vector<int> idle; ///< A task waits on each, under a timeout, and nothing ever arrives.
};

constexpr Period heartbeat_period = 7ms;
constexpr std::chrono::hours timeout{1};
constexpr std::size_t channel_capacity = 16;
constexpr std::size_t message_size = 64;

// All the work runs under one timeout, as in a real program, unless a parameter says otherwise.

/// Each of `tasks` tasks gives way to the others `turns` times.
void switch_tasks(int tasks, int turns, bool under_timeout);

/// Awaits, one after another, children that return at once.
void await_children(int children);

/// Sets off one nested bomb for each period. A heartbeat beside them measures how late it wakes.
/// With `coarse`, every sleep ends on a whole millisecond of the clock.
void tick_bombs(Periods periods, int ticks, bool coarse);

/// Puts one task to sleep for each period, records the end of the set-up, and cancels them all.
void cancel_sleepers(Periods periods);

/// One task sends the numbers below `values` through a channel, and another receives them. With
/// `try_first`, a channel that has calls which never wait may use those before it awaits.
void pass_values(int values, bool try_first);

/// One task sends a message and waits for its echo, `rounds` times on each connection. Each
/// connection has a server task. With `timed`, each read of a server has a timeout of its own.
void echo(const Network& network, int rounds, bool timed);

/// What a contender throws if it has no way to do the work.
struct CannotDo {};

/// Counts the work.
struct Meter {
    long done = 0;
    long bombs_left = 0;
    std::vector<Clock::duration> lateness;
    std::clock_t set_up_ended = 0;

    /// Counts one unit of work, which has to have come out right.
    void count(bool right = true) {
        if (!right) {
            throw std::runtime_error{"A result is wrong."};
        }
        ++done;
    }
};

inline Meter meter;

/// Counts the clean-up of a cancelled coroutine.
struct CountOnExit {
    ~CountOnExit() { meter.count(); }
};
