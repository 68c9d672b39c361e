// The course's loop. It is compiled twice, and START_BY_GATHER says how the tasks are started.
#include "contender.hpp"

#include "channel.hpp"
#include "future.hpp"
#include "gather.hpp"
#include "output.hpp"
#include "readable.hpp"
#include "run.hpp"
#include "sleep.hpp"
#include "socket.hpp"
#include "timeout.hpp"

#include <string>
#include <unistd.h>

namespace {

// Runs make(0), make(1) and so on, side by side.
template <class Make>
Task<> side_by_side(std::size_t count, Make make) {
    if constexpr (START_BY_GATHER) {
        std::vector<Task<>> tasks;
        tasks.reserve(count);
        for (std::size_t index = 0; index < count; ++index) {
            tasks.push_back(make(index));
        }
        co_await gather(std::move(tasks));
    } else {
        std::vector<Future<>> futures;
        futures.reserve(count);
        for (std::size_t index = 0; index < count; ++index) {
            futures.push_back(spawn(make(index)));
        }
        for (const Future<>& future : futures) {
            co_await future;
        }
    }
}

Task<> giving_way(int turns) {
    for (int turn = 0; turn < turns; ++turn) {
        co_await Sleep{0s};
        meter.count();
    }
}

Task<> child() {
    meter.count();
    co_return;
}

Task<> parent(int children) {
    for (int index = 0; index < children; ++index) {
        co_await child();
    }
}

// A coarse sleep lasts on until the clock shows a whole millisecond, as in exercise 17a.
Duration length_of(Period period, bool coarse) {
    if (!coarse) {
        return period;
    }
    TimePoint start = now();
    return std::chrono::ceil<Period>(start + period) - start;
}

Task<> ticking(Period period, int ticks, bool coarse) {
    for (int tick = 0; tick < ticks; ++tick) {
        meter.count();
        co_await Sleep{length_of(period, coarse)};
    }
}

Task<> bomb(Period period, int ticks, bool coarse) {
    co_await ticking(period, ticks, coarse);
    --meter.bombs_left;
}

Task<> heartbeat(bool coarse) {
    while (meter.bombs_left > 0) {
        Clock::time_point due = Clock::now() + heartbeat_period;
        co_await Sleep{length_of(heartbeat_period, coarse)};
        meter.lateness.push_back(Clock::now() - due);
    }
}

Task<> doomed(Period period, std::size_t* asleep) {
    CountOnExit count;
    ++*asleep;
    co_await Sleep{period};
}

Task<> canceller(Periods periods) {
    std::size_t asleep = 0;
    auto make = [&](std::size_t index) { return doomed(periods[index], &asleep); };
    Future<> sleepers = spawn(side_by_side(periods.size(), make));
    while (asleep < periods.size()) {
        co_await Sleep{0s};
    }
    meter.set_up_ended = std::clock();
    sleepers.cancel();
    co_await Sleep{0s};
}

Task<> producer(Channel<int>* channel, int values, bool try_first) {
    for (int value = 0; value < values; ++value) {
        if (!try_first || !channel->try_send(value)) {
            co_await channel->send(value);
        }
    }
}

Task<> consumer(Channel<int>* channel, int values) {
    for (int expected = 0; expected < values; ++expected) {
        std::optional<int> value = co_await channel->receive();
        meter.count(value == expected);
    }
}

Task<> wait_in_vain(Socket socket) {
    Readable readable{socket.descriptor()};
    co_await with_timeout(timeout, readable);
}

Task<> echo_client(const Network* network, int rounds) {
    std::vector<Socket> sockets;
    for (Connection connection : network->connections) {
        sockets.emplace_back(connection.client);
    }
    std::string message(message_size, 'x');
    for (int round = 0; round < rounds; ++round) {
        for (const Socket& socket : sockets) {
            co_await write_all(socket.descriptor(), message);
            co_await Readable{socket.descriptor()};
            meter.count(read(socket.descriptor(), message.data(), message_size) == message_size);
        }
    }
}

Task<> echo_server(Socket socket, int rounds, bool timed) {
    std::string message(message_size, ' ');
    Readable readable{socket.descriptor()};
    for (int round = 0; round < rounds; ++round) {
        if (timed) {
            co_await with_timeout(timeout, readable);
        } else {
            co_await readable;
        }
        ssize_t size = read(socket.descriptor(), message.data(), message_size);
        co_await write_all(socket.descriptor(), message.substr(0, size));
    }
}

Task<> echo_beside_idle(const Network* network, int rounds, bool timed) {
    auto make_idle = [&](std::size_t index) { return wait_in_vain(Socket{network->idle[index]}); };
    Future<> idle = spawn(side_by_side(network->idle.size(), make_idle));
    std::size_t servers = network->connections.size();
    auto make = [&](std::size_t index) {
        return index < servers
                   ? echo_server(Socket{network->connections[index].server}, rounds, timed)
                   : echo_client(network, rounds);
    };
    co_await side_by_side(servers + 1, make);
}

void run_under_timeout(Task<> task) {
    run(with_timeout(timeout, std::move(task)));
}

} // namespace

void switch_tasks(int tasks, int turns, bool under_timeout) {
    Task<> all = side_by_side(tasks, [&](std::size_t) { return giving_way(turns); });
    run(under_timeout ? with_timeout(timeout, std::move(all)) : std::move(all));
}

void await_children(int children) {
    run_under_timeout(side_by_side(1, [&](std::size_t) { return parent(children); }));
}

void tick_bombs(Periods periods, int ticks, bool coarse) {
    run_under_timeout(side_by_side(periods.size() + 1, [&](std::size_t index) {
        return index < periods.size() ? bomb(periods[index], ticks, coarse) : heartbeat(coarse);
    }));
}

void cancel_sleepers(Periods periods) {
    run_under_timeout(canceller(periods));
}

void pass_values(int values, bool try_first) {
    Channel<int> channel{channel_capacity};
    run_under_timeout(side_by_side(2, [&](std::size_t index) {
        return index == 0 ? producer(&channel, values, try_first) : consumer(&channel, values);
    }));
}

void echo(const Network& network, int rounds, bool timed) {
    run_under_timeout(echo_beside_idle(&network, rounds, timed));
}
