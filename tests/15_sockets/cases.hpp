// The idea: writes that wait, and a server with one task for each client.
#pragma once

#include "tasks.hpp"

#include <arpa/inet.h>
#include <netinet/tcp.h>

namespace checks {

TEST_CASE("a Socket never blocks, and its last owner closes it" * see("A socket has one owner")) {
    static_assert(!std::is_copy_constructible_v<Socket>, "A Socket cannot be copied.");
    close(STDIN_FILENO); // So that the socket is descriptor 0, which is as good as any.
    SocketPair pair;
    fill_up(pair.theirs->descriptor());
    std::optional<Socket> next_owner = std::exchange(pair.ours, std::nullopt);
    check_that(arrived_on(pair.theirs->descriptor()).has_value(),
               "A Socket that was moved from still closed the descriptor.");
    next_owner.reset();
    check_that(!arrived_on(pair.theirs->descriptor()),
               "The descriptor was never closed. Its number is 0, which is a valid one.");
}

TEST_CASE("a writer is resumed when its socket has room" * see("Writable")) {
    SocketPair pair;
    fill_up(pair.ours->descriptor());
    check_timeline(timeline_of(list_of(watch_for_room(pair.ours->descriptor(), "can write"),
                                       drain_after(1s, pair.theirs->descriptor()))),
                   {{1s, "can write"}},
                   always("Does poll ask for POLLOUT, and does that bit wake a writer?"));
}

/// A reader and a writer wait on one full socket, until its peer sends data and makes room.
inline Timeline timeline_with(std::chrono::seconds data, std::chrono::seconds room) {
    SocketPair pair;
    int ours = pair.ours->descriptor();
    int theirs = pair.theirs->descriptor();
    fill_up(ours);
    return timeline_of(list_of(watch(ours, "can read"), watch_for_room(ours, "can write"),
                               after(data, [&] { send(theirs, "x", 1, 0); }),
                               drain_after(room, theirs)));
}

TEST_CASE("the reader and the writer of one socket are each resumed for their own event" *
          see("Two lists for a descriptor")) {
    Causes causes = always("Ask poll for both POLLIN and POLLOUT when both are awaited, and look "
                           "at the bits of revents to see which task to wake.");
    check_timeline(timeline_with(1s, 2s), {{1s, "can read"}, {2s, "can write"}}, causes);
    check_timeline(timeline_with(2s, 1s), {{1s, "can write"}, {2s, "can read"}}, causes);
}

TEST_CASE("write_all sends every byte to a slow reader, while the other tasks run" *
          see("A write that waits")) {
    SocketPair pair;
    std::string text = long_text();
    std::string received;
    check_timeline(
        timeline_of(list_of(write_all(pair.ours->descriptor(), text), nap(500ms, "timer"),
                            read_slowly(pair.theirs->descriptor(), text.size(), &received))),
        {{500ms, "timer"}}, {.other = "EAGAIN is no failure. It means: wait for Writable."});
    check_that(received == text, "Bytes were lost or repeated. One send may take only a part of "
                                 "the text, and the next has to continue from there.");
}

TEST_CASE("a listener is for this machine only, and has its port to itself" *
          see("Listening and accepting")) {
    Door door;
    sockaddr_in address{};
    socklen_t size = sizeof address;
    getsockname(door.listener.descriptor(), reinterpret_cast<sockaddr*>(&address), &size);
    check_that(ntohl(address.sin_addr.s_addr) == INADDR_LOOPBACK,
               "The listener is open to the network. Bind it to INADDR_LOOPBACK.");
    check_that(ntohs(address.sin_port) == door.port, "port_of gives another port. Is ntohs used?");
    check_that(!record([&] { listen_on(door.port); }).empty(),
               "A second listen_on for the same port has to throw. Is listen called after bind, "
               "and is the result of each checked?");
}

inline Task<> greet_one_client(int listener) {
    Socket client = co_await accept_client(listener);
    co_await write_all(client.descriptor(), "hello\n");
}

inline Task<> call_after(std::chrono::seconds length, std::uint16_t port) {
    co_await Sleep{length};
    Socket connection = co_await connect_to(port);
    co_await say_replies(connection.descriptor());
}

TEST_CASE("accept_client waits for a client, which connect_to provides" *
          see("Listening and accepting")) {
    Door door;
    check_timeline(
        timeline_of(
            list_of(greet_one_client(door.listener.descriptor()), call_after(1s, door.port))),
        {{1s, "hello"}, {1s, "(closed)"}},
        always("Await Readable before accept. After EINPROGRESS from connect, await Writable."));
}

TEST_CASE("both ends of a connection send a short line at once" * see("Listening and accepting")) {
    Door door;
    Socket client = run(connect_to(door.port));
    Socket accepted = run(accept_client(door.listener.descriptor()));
    for (int descriptor : {client.descriptor(), accepted.descriptor()}) {
        int at_once = 0;
        socklen_t size = sizeof at_once;
        getsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &at_once, &size);
        check_that(at_once != 0, "Set TCP_NODELAY in listen_on and in connect_to, or TCP may hold "
                                 "a tick back. Its level is IPPROTO_TCP, and not SOL_SOCKET.");
    }
}

TEST_CASE("the server sends a client its bomb, and then closes the connection" *
          see("The bomb server")) {
    check_timeline(replies_to({{0s, "2 click\n"}}),
                   {{0s, "click"}, {1s, "click"}, {2s, "BOOM!"}, {2s, "(closed)"}},
                   always("Each reply ends in a newline. When the client's input has ended, its "
                          "bombs finish, and only then is its Socket destroyed. If \"(closed)\" "
                          "comes early, the client's task did not wait for its bombs, or the "
                          "Socket was a variable of a group's body."));
}

TEST_CASE("two clients are served at the same time" * see("An echo server")) {
    Door door;
    check_timeline(
        timeline_of(beside(
            serve(std::move(door.listener)),
            list_of(talk(door.port, {{0s, "1 click\n"}}), talk(door.port, {{500ms, "1 tick\n"}})))),
        {{0s, "click"},
         {500ms, "tick"},
         {1s, "BOOM!"},
         {1s, "(closed)"},
         {1500ms, "BOOM!"},
         {1500ms, "(closed)"}},
        always("The loop that accepts must not await a client's task. Spawn it in a group."));
}

TEST_CASE("the bombs of one client tick side by side" * see("The bomb server")) {
    check_timeline(
        replies_to({{0s, "1 click\n"}, {500ms, "1 tick\n"}}),
        {{0s, "click"}, {500ms, "tick"}, {1s, "BOOM!"}, {1500ms, "BOOM!"}, {1500ms, "(closed)"}},
        always("Spawn each bomb, so that the next request is read while it ticks."));
}

} // namespace checks
