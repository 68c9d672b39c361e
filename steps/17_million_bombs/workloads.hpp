#pragma once

#include "future.hpp"
#include "input.hpp"
#include "output.hpp"
#include "sleep.hpp"
#include "socket.hpp"

#include <array>
#include <string>
#include <sys/socket.h>
#include <utility>
#include <vector>

/// The work is counted, since printing it would cost more than all the rest.
inline long units_done = 0;

/// A bomb with a period of its own and no sound.
inline Task<> tick_quietly(int number) {
    std::chrono::milliseconds period{100 + (number % 401)};
    for (int tick = 0; tick < 10; ++tick) {
        co_await Sleep{period};
        ++units_done;
    }
}

/// Lets the other tasks run first, again and again.
inline Task<> keep_giving_way(int turns) {
    for (int turn = 0; turn < turns; ++turn) {
        co_await Sleep{0s};
        ++units_done;
    }
}

/// Returns at once.
inline Task<> empty_child() {
    ++units_done;
    co_return;
}

/// Awaits one child after another.
inline Task<> keep_awaiting(int children) {
    for (int index = 0; index < children; ++index) {
        co_await empty_child();
    }
}

/// Two sockets that are connected to each other.
inline std::pair<Socket, Socket> two_sockets() {
    std::array<int, 2> ends{};
    or_throw(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), "socketpair");
    return {Socket{ends[0]}, Socket{ends[1]}};
}

/// Answers whatever arrives with one byte, until it is stopped.
inline Task<> keep_answering(Socket socket) {
    while (true) {
        co_await read_some(socket.descriptor());
        co_await write_all(socket.descriptor(), "!");
    }
}

/// Talks to one task, while a thousand others wait on sockets where nothing arrives.
inline Task<> make_round_trips(int trips) {
    std::vector<Future<>> answerers;
    for (int pair = 0; pair < 500; ++pair) {
        std::pair<Socket, Socket> idle = two_sockets();
        answerers.push_back(spawn(keep_answering(std::move(idle.first))));
        answerers.push_back(spawn(keep_answering(std::move(idle.second))));
    }
    std::pair<Socket, Socket> busy = two_sockets();
    answerers.push_back(spawn(keep_answering(std::move(busy.second))));
    for (int trip = 0; trip < trips; ++trip) {
        co_await write_all(busy.first.descriptor(), "?");
        co_await read_some(busy.first.descriptor());
        ++units_done;
    }
}

/// Makes the tasks for one kind of work, of which there is more for a larger `size`.
inline std::vector<Task<>> tasks_for(const std::string& work, int size) {
    std::vector<Task<>> tasks;
    if (work == "ticks") {
        for (int number = 0; number < size; ++number) {
            tasks.push_back(tick_quietly(number));
        }
    } else if (work == "trips") {
        tasks.push_back(make_round_trips((size + 49) / 50));
    } else {
        for (int number = 0; number < 20; ++number) {
            tasks.push_back(work == "switches" ? keep_giving_way(size) : keep_awaiting(size));
        }
    }
    return tasks;
}
