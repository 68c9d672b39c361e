// Asks a server of bombs for many bombs at once, on Asio.
#include "asio_rethrow.hpp"
#include "words.hpp"

#include <asio.hpp>
#include <asio/experimental/parallel_group.hpp>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

using asio::ip::tcp;

/// Sends one request, and returns all that comes back.
asio::awaitable<std::string> fetch(tcp::endpoint server, std::string request) {
    tcp::socket socket{co_await asio::this_coro::executor};
    co_await socket.async_connect(server);
    request += '\n';
    co_await asio::async_write(socket, asio::buffer(request));
    socket.shutdown(tcp::socket::shutdown_send);

    std::string reply;
    auto [error, size] =
        co_await asio::async_read(socket, asio::dynamic_buffer(reply), asio::as_tuple);
    if (error != asio::error::eof) {
        throw std::system_error{error};
    }
    co_return reply;
}

/// Like `with_timeout(limit, gather(tasks))`, for at least one task.
asio::awaitable<std::vector<std::string>>
gather_within(std::chrono::milliseconds limit, std::vector<asio::awaitable<std::string>> tasks) {
    auto executor = co_await asio::this_coro::executor;
    using Operation = decltype(asio::co_spawn(executor, std::move(tasks[0]), asio::deferred));
    std::vector<Operation> operations;
    for (asio::awaitable<std::string>& task : tasks) {
        operations.push_back(asio::co_spawn(executor, std::move(task), asio::deferred));
    }
    asio::steady_timer timer{executor};
    auto group = asio::experimental::make_parallel_group(std::move(operations));
    auto [order, errors, values] = co_await std::move(group).async_wait(
        asio::experimental::wait_for_one_error(), asio::cancel_after(timer, limit));
    for (std::size_t index : order) {
        rethrow(errors[index]); // In the order of ending, so the cause comes before its victims.
    }
    co_return std::move(values);
}

asio::awaitable<void> async_main(tcp::endpoint server, std::vector<std::string> requests) {
    std::vector<asio::awaitable<std::string>> tasks;
    for (std::string& request : requests) {
        tasks.push_back(fetch(server, std::move(request)));
    }
    try {
        auto replies = co_await gather_within(std::chrono::milliseconds{3500}, std::move(tasks));
        for (const std::string& reply : replies) {
            std::cout << reply << std::flush;
        }
    } catch (const std::system_error& error) {
        bool late = error.code() == asio::error::operation_aborted;
        std::cout << (late ? "out of time" : error.what()) << std::endl;
    }
}

int main(int argc, char** argv) {
    std::optional<int> port = argc > 2 ? number_in(argv[1], 1, 65535) : std::nullopt;
    if (!port) {
        std::cerr << "Usage: " << argv[0] << " PORT REQUEST..." << std::endl;
        return 1;
    }
    tcp::endpoint server{asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(*port)};
    asio::io_context loop;
    asio::co_spawn(loop, async_main(server, {argv + 2, argv + argc}), rethrow);
    loop.run();
}
