// What the cases and exercises of this and later steps are built from.
#pragma once

#include "running.hpp"

#include <array>
#include <cstdint>
#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

namespace checks {

/// Two sockets that are connected to each other. Reset one to close it.
struct SocketPair {
    SocketPair() {
        std::array<int, 2> ends{};
        checked(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), "socketpair");
        ours.emplace(ends[0]);
        theirs.emplace(ends[1]);
    }

    std::optional<Socket> ours;
    std::optional<Socket> theirs;
};

/// All that has arrived on a socket, without waiting. Nothing once the peer has closed it.
inline std::optional<std::string> arrived_on(int descriptor) {
    std::string text;
    std::array<char, 4096> bytes{};
    while (true) {
        ssize_t count = recv(descriptor, bytes.data(), bytes.size(), MSG_DONTWAIT);
        if (count <= 0) {
            bool open = count < 0 && errno == EAGAIN;
            return open || !text.empty() ? std::optional{text} : std::nullopt;
        }
        text.append(bytes.data(), static_cast<std::size_t>(count));
    }
}

/// More than a socket has room for, with no two stretches alike.
inline std::string long_text() {
    std::string text;
    for (int number = 0; number < 100'000; ++number) {
        text += std::to_string(number);
    }
    return text;
}

/// Reads once a second, until `text` has `size` bytes or the peer closes the socket.
inline Task<> read_slowly(int descriptor, std::size_t size, std::string* text) {
    for (int second = 0; second < 1000 && text->size() < size; ++second) {
        co_await Sleep{1s};
        *text += arrived_on(descriptor).value_or("");
    }
}

/// Says each line that arrives. The wording of a sentence is the student's own, so it is "(help)".
inline Task<> say_replies(int descriptor) {
    std::string text;
    while (true) {
        co_await Readable{descriptor};
        std::optional<std::string> bytes = arrived_on(descriptor);
        if (!bytes) {
            say("(closed)");
            co_return;
        }
        for (text += *bytes; contains(text, "\n"); text.erase(0, text.find('\n') + 1)) {
            std::string line = text.substr(0, text.find('\n'));
            say(contains(line, " ") && !line.starts_with("defused") ? "(help)" : line);
        }
    }
}

/// Sends each text at its time, counted from now, and then ends the input.
inline Task<> send_script(int descriptor, Timeline script) {
    Time passed{};
    for (const Line& line : script) {
        co_await Sleep{line.time - std::exchange(passed, line.time)};
        co_await write_all(descriptor, line.text);
    }
    shutdown(descriptor, SHUT_WR);
}

/// A client that follows a script, and says what comes back until the server disconnects.
inline Task<> talk(std::uint16_t port, Timeline script) {
    Socket connection = co_await connect_to(port);
    Future<> sender = spawn(send_script(connection.descriptor(), std::move(script)));
    co_await say_replies(connection.descriptor());
}

/// Tries to connect, and says how that went.
inline Task<> knock(std::uint16_t port) {
    try {
        Socket connection = co_await connect_to(port);
        say("connected");
    } catch (const std::system_error& error) {
        say(error.code() == std::errc::connection_refused ? "refused" : error.what());
    }
}

/// A listener on a free port.
struct Door {
    Socket listener = listen_on(0);
    std::uint16_t port = port_of(listener);
};

/// Runs the clients side by side, with the server beside them until the last has finished.
inline Task<> beside(Task<> server, std::vector<Task<>> clients) {
    Future<> serving = spawn(std::move(server));
    co_await gather(std::move(clients));
}

/// What a server's only client hears.
inline Timeline replies_to(const Timeline& script) {
    Door door;
    return timeline_of(beside(serve(std::move(door.listener)), list_of(talk(door.port, script))));
}

/// Waits until a descriptor has room, and then says so.
inline Task<> watch_for_room(int descriptor, std::string last_words) {
    co_await Writable{descriptor};
    say(last_words);
}

/// Writes until there is no room left.
inline void fill_up(int descriptor) {
    check_that(flags_of(descriptor) & O_NONBLOCK,
               "A Socket has to set O_NONBLOCK, or a write to a slow peer stops every task.");
    std::string bytes(4096, 'x');
    while (write(descriptor, bytes.data(), bytes.size()) > 0) {
    }
}

/// Makes room on the peer's side, after `length`.
inline Task<> drain_after(std::chrono::seconds length, int descriptor) {
    co_await Sleep{length};
    arrived_on(descriptor);
}

/// Has the closing of a socket break the connection off, as when a program crashes.
inline void reset_on_close(const Socket& socket) {
    linger reset{1, 0};
    setsockopt(socket.descriptor(), SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
}

/// Makes a connection fill up soon.
inline void shrink_buffers(const Socket& socket) {
    int bytes = 4096;
    setsockopt(socket.descriptor(), SOL_SOCKET, SO_SNDBUF, &bytes, sizeof bytes);
    setsockopt(socket.descriptor(), SOL_SOCKET, SO_RCVBUF, &bytes, sizeof bytes);
}

} // namespace checks
