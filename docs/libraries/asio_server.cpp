// The server of bombs, on Asio.
#include "asio_group.hpp"
#include "asio_rethrow.hpp"
#include "asio_session.hpp"
#include "words.hpp"

#include <asio.hpp>
#include <asio/experimental/awaitable_operators.hpp>
#include <asio/experimental/channel_error.hpp>
#include <chrono>
#include <csignal>
#include <cstdint>
#include <exception>
#include <iostream>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

using asio::ip::tcp;

/// Returns if `error` says that the client has left or is idle, and throws it otherwise.
void forgive(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const asio::multiple_exceptions& both) {
        forgive(both.first_exception()); // The second is from the half that was cancelled.
    } catch (const std::system_error& failure) {
        std::error_code code = failure.code();
        bool left = code == asio::error::connection_reset || code == asio::error::broken_pipe ||
                    code == asio::error::timed_out || code == asio::error::host_unreachable;
        bool cancelled = code == asio::error::operation_aborted ||
                         code == asio::experimental::error::channel_cancelled;
        if (!left && !cancelled) {
            throw;
        }
    }
}

/// Serves one client. Only a fault of the server's own comes out of it.
asio::awaitable<void> serve_client(tcp::socket socket) {
    Session session{std::move(socket)};
    try {
        co_await session.run();
    } catch (...) {
        forgive(std::current_exception());
    }
}

asio::awaitable<void> accept_clients(tcp::acceptor listener, Group* clients) {
    asio::steady_timer pause{listener.get_executor()};
    while (true) {
        auto [error, socket] = co_await listener.async_accept(asio::as_tuple);
        if (error) { // Out of descriptors, most likely. If we were cancelled, the wait throws.
            pause.expires_after(std::chrono::milliseconds{100});
            co_await pause.async_wait();
        } else {
            clients->spawn(serve_client(std::move(socket)));
        }
    }
}

/// Serves bombs until Ctrl+C or SIGTERM, and then closes every connection.
asio::awaitable<void> serve(std::uint16_t port) {
    using asio::experimental::awaitable_operators::operator||;
    auto executor = co_await asio::this_coro::executor;
    asio::signal_set signals{executor, SIGINT, SIGTERM};
    tcp::acceptor listener{executor, {asio::ip::address_v4::loopback(), port}};
    listener.set_option(tcp::no_delay{true});
    std::cout << "listening on " << listener.local_endpoint() << std::endl;

    Group clients{executor};
    co_await (owning(&clients, accept_clients(std::move(listener), &clients)) ||
              signals.async_wait(asio::use_awaitable));
}

int main(int argc, char** argv) {
    std::optional<int> port = argc == 3 ? number_in(argv[2], 0, 65535) : 0;
    if (argc < 2 || argc > 3 || std::string{argv[1]} != "serve" || !port) {
        std::cerr << "Usage: " << argv[0] << " serve [PORT], with a port up to 65535" << std::endl;
        return 1;
    }
    asio::io_context loop{1};
    asio::co_spawn(loop, serve(static_cast<std::uint16_t>(*port)), rethrow);
    loop.run();
}
