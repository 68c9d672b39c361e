#include "future.hpp"
#include "gather.hpp"
#include "input.hpp"
#include "output.hpp"
#include "run.hpp"
#include "server.hpp"
#include "tcp.hpp"
#include "words.hpp"

#include <cstdint>
#include <iostream>
#include <optional>
#include <string>
#include <sys/socket.h>
#include <system_error>
#include <utility>
#include <vector>

/// A client: after `delay` it sends one request, and then prints all that comes back.
Task<> play(std::uint16_t port, Duration delay, std::string request) {
    co_await Sleep{delay};
    Socket connection = co_await connect_to(port);
    co_await write_all(connection.descriptor(), request + '\n');
    or_throw(shutdown(connection.descriptor(), SHUT_WR), "shutdown"); // The end of our requests.
    LineReader replies{connection.descriptor()};
    while (true) {
        std::optional<std::string> line = co_await replies.next();
        if (!line) {
            co_return;
        }
        std::cout << *line << std::endl;
    }
}

/// A server and three clients, in one loop.
Task<> async_main() {
    Socket listener = listen_on(0);
    std::uint16_t port = port_of(listener);
    Future<> server = spawn(serve(std::move(listener))); // Stopped when this function returns.

    std::vector<Task<>> clients;
    clients.push_back(play(port, 0ms, "3 click"));
    clients.push_back(play(port, 250ms, "2 chick"));
    clients.push_back(play(port, 500ms, "1 tick"));
    co_await gather(std::move(clients));
    if (server.done()) {
        co_await server; // It can only have failed, and this throws its exception.
    }
}

/// Serves until Ctrl+C ends the program. Returns only after a failure.
void serve_on(std::uint16_t port) {
    try {
        Socket listener = listen_on(port);
        std::cout << "listening on 127.0.0.1:" << port_of(listener) << std::endl;
        run(serve(std::move(listener)));
    } catch (const std::system_error& error) {
        std::cerr << "Cannot serve on port " << port << ": " << error.what() << std::endl;
    }
}

int main(int argc, char** argv) {
    if (argc == 1) {
        run(async_main());
        return 0;
    }
    std::optional<int> port = argc == 2 ? 0 : number_in(argv[2], 0, 65535);
    if (std::string{argv[1]} == "serve" && port && argc <= 3) {
        serve_on(static_cast<std::uint16_t>(*port));
    } else {
        std::cerr << "Usage: " << argv[0] << " [serve [PORT]], with a port up to 65535"
                  << std::endl;
    }
    return 1;
}
