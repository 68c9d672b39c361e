#pragma once

#include "gather.hpp"
#include "session.hpp"
#include "socket.hpp"
#include "system_calls.hpp"
#include "task_group.hpp"
#include "tcp.hpp"
#include "timeout.hpp"

#include <utility>
#include <vector>

/// Serves one client. Catches only what a client can cause: any other failure stops the server.
inline Task<> serve_client(Socket socket) {
    Session session{std::move(socket)};
    std::vector<Task<>> halves;
    halves.push_back(session.read_requests());
    halves.push_back(session.write_replies());
    try {
        co_await gather(std::move(halves));
    } catch (const TimeoutError&) {
        co_return; // The client is idle, or has stopped reading.
    } catch (const ConnectionError&) {
        co_return; // The client has disconnected.
    }
}

/// Serves bombs until it is cancelled, which closes the listener and every connection.
inline Task<> serve(Socket listener) {
    return with_group([listener = std::move(listener)](TaskGroup& clients) -> Task<> {
        while (true) {
            Socket socket = co_await accept_client(listener.descriptor());
            clients.spawn(serve_client(std::move(socket)));
        }
    });
}
