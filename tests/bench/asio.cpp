// Asio at its fastest: the token `deferred`, one thread with no locking, a concrete executor, one
// timer for each bomb's whole life, and error codes in place of exceptions.
#include "contender.hpp"

#include <array>
#include <asio.hpp>
#include <asio/experimental/channel.hpp>
#include <deque>
#include <optional>

namespace {

using Executor = asio::io_context::executor_type;
using Task = asio::awaitable<void, Executor>;
using Timer = asio::basic_waitable_timer<Clock, asio::wait_traits<Clock>, Executor>;
using Socket = asio::basic_stream_socket<asio::ip::tcp, Executor>;
using Channel = asio::experimental::basic_channel<Executor, asio::experimental::channel_traits<>,
                                                  void(asio::error_code, int)>;

class Loop {
public:
    Executor executor() { return context_.get_executor(); }

    // Runs a timer until the last task has finished. Its mere existence makes Asio call epoll.
    void start_timeout() { limit_.emplace(executor(), timeout).async_wait(asio::detached); }

    void spawn(Task task) {
        ++unfinished_;
        asio::co_spawn(executor(), std::move(task), [this](const std::exception_ptr& /*error*/) {
            if (--unfinished_ == 0) {
                limit_.reset();
            }
        });
    }

    void poll() { context_.poll(); }
    void run() { context_.run(); }

private:
    asio::io_context context_{ASIO_CONCURRENCY_HINT_UNSAFE};
    std::optional<Timer> limit_;
    long unfinished_ = 0;
};

Task giving_way(Executor executor, int turns) {
    for (int turn = 0; turn < turns; ++turn) {
        co_await asio::post(executor, asio::deferred);
        meter.count();
    }
}

Task child() {
    meter.count();
    co_return;
}

Task parent(int children) {
    for (int index = 0; index < children; ++index) {
        co_await child();
    }
}

Task ticking(Executor executor, Period period, int ticks) {
    Timer timer{executor};
    for (int tick = 0; tick < ticks; ++tick) {
        meter.count();
        timer.expires_after(period);
        co_await timer.async_wait(asio::deferred);
    }
}

Task bomb(Executor executor, Period period, int ticks) {
    co_await ticking(executor, period, ticks);
    --meter.bombs_left;
}

Task heartbeat(Executor executor) {
    Timer timer{executor};
    while (meter.bombs_left > 0) {
        timer.expires_after(heartbeat_period);
        co_await timer.async_wait(asio::deferred);
        meter.lateness.push_back(Clock::now() - timer.expiry());
    }
}

Task doomed(Timer* timer, std::size_t* asleep) {
    CountOnExit count;
    ++*asleep;
    co_await timer->async_wait(asio::as_tuple(asio::deferred));
}

Task producer(Channel* channel, int values, bool try_first) {
    for (int value = 0; value < values; ++value) {
        if (!try_first || !channel->try_send(asio::error_code{}, value)) {
            co_await channel->async_send(asio::error_code{}, value, asio::deferred);
        }
    }
}

Task consumer(Channel* channel, int values, bool try_first) {
    for (int expected = 0; expected < values; ++expected) {
        int value = -1;
        auto keep = [&value](asio::error_code, int received) { value = received; };
        if (!try_first || !channel->try_receive(keep)) {
            value = co_await channel->async_receive(asio::deferred);
        }
        meter.count(value == expected);
    }
}

using Message = std::array<char, message_size>;

Task wait_in_vain(Socket* socket) {
    co_await socket->async_wait(Socket::wait_read,
                                asio::cancel_after(timeout, asio::as_tuple(asio::deferred)));
}

Task echo_client(std::deque<Socket>* sockets, int rounds, std::deque<Socket>* idle) {
    Message message{};
    for (int round = 0; round < rounds; ++round) {
        for (Socket& socket : *sockets) {
            co_await socket.async_write_some(asio::buffer(message), asio::deferred);
            std::size_t size =
                co_await socket.async_read_some(asio::buffer(message), asio::deferred);
            meter.count(size == message_size);
        }
    }
    for (Socket& socket : *idle) {
        socket.cancel();
    }
}

Task echo_server(Socket socket, int rounds, bool timed) {
    Message message{};
    Timer timer{socket.get_executor()};
    for (int round = 0; round < rounds; ++round) {
        std::size_t size = 0;
        if (timed) {
            size = co_await socket.async_read_some(
                asio::buffer(message), asio::cancel_after(timer, timeout, asio::deferred));
        } else {
            size = co_await socket.async_read_some(asio::buffer(message), asio::deferred);
        }
        co_await socket.async_write_some(asio::buffer(message, size), asio::deferred);
    }
}

} // namespace

void switch_tasks(int tasks, int turns, bool under_timeout) {
    Loop loop;
    if (under_timeout) {
        loop.start_timeout();
    }
    for (int task = 0; task < tasks; ++task) {
        loop.spawn(giving_way(loop.executor(), turns));
    }
    loop.run();
}

void await_children(int children) {
    Loop loop;
    loop.start_timeout();
    loop.spawn(parent(children));
    loop.run();
}

void tick_bombs(Periods periods, int ticks, bool coarse) {
    if (coarse) {
        throw CannotDo{}; // It could, but that work is there for libuv.
    }
    Loop loop;
    loop.start_timeout();
    for (Period period : periods) {
        loop.spawn(bomb(loop.executor(), period, ticks));
    }
    loop.spawn(heartbeat(loop.executor()));
    loop.run();
}

void cancel_sleepers(Periods periods) {
    Loop loop;
    loop.start_timeout();
    std::size_t asleep = 0;
    std::deque<Timer> timers;
    for (Period period : periods) {
        loop.spawn(doomed(&timers.emplace_back(loop.executor(), period), &asleep));
    }
    while (asleep < periods.size()) {
        loop.poll();
    }
    meter.set_up_ended = std::clock();
    for (Timer& timer : timers) {
        timer.cancel();
    }
    loop.run();
}

void pass_values(int values, bool try_first) {
    Loop loop;
    loop.start_timeout();
    Channel channel{loop.executor(), channel_capacity};
    loop.spawn(producer(&channel, values, try_first));
    loop.spawn(consumer(&channel, values, try_first));
    loop.run();
}

void echo(const Network& network, int rounds, bool timed) {
    Loop loop;
    loop.start_timeout();
    auto tcp = asio::ip::tcp::v4();
    std::deque<Socket> idle;
    for (int descriptor : network.idle) {
        loop.spawn(wait_in_vain(&idle.emplace_back(loop.executor(), tcp, descriptor)));
    }
    std::deque<Socket> clients;
    for (Connection connection : network.connections) {
        clients.emplace_back(loop.executor(), tcp, connection.client);
        loop.spawn(echo_server(Socket{loop.executor(), tcp, connection.server}, rounds, timed));
    }
    loop.spawn(echo_client(&clients, rounds, &idle));
    loop.run();
}
