#pragma once

#include "session.hpp"
#include "socket.hpp"
#include "system_calls.hpp"
#include "task_group.hpp"
#include "tcp.hpp"
#include "timeout.hpp"

#include <utility>

/// Serves one client. Catches only what a client can cause: any other failure stops the server.
inline Task<> serve_client(Socket socket) {
    Session session{std::move(socket)};
    try {
        co_await session.run();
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
