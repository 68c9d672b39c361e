// The corners of the bomb server: what clients type, and how they misbehave.
#pragma once

#include "tasks.hpp"

#include <fcntl.h>
#include <netinet/in.h>

namespace checks {

inline std::string repeated(const std::string& text, int times) {
    std::string all;
    for (int time = 0; time < times; ++time) {
        all += text;
    }
    return all;
}

/// Lights a bomb, and breaks the connection off while that ticks.
inline Task<> walk_out(std::uint16_t port) {
    Socket connection = co_await connect_to(port);
    co_await write_all(connection.descriptor(), "9 chick\n");
    co_await Sleep{500ms};
    reset_on_close(connection);
}

TEST_CASE("a client that disconnects affects no other client" * see("A peer that disconnects")) {
    Door door;
    check_timeline(
        timeline_of(beside(serve(std::move(door.listener)),
                           list_of(walk_out(door.port), talk(door.port, {{2s, "1 click\n"}})))),
        {{2s, "click"}, {3s, "BOOM!"}, {3s, "(closed)"}},
        always("One client's failure stopped the whole group. Catch it in that client's own "
               "task."));
}

/// Lights a bomb and breaks the connection off, so that the server's read and its write both fail.
inline Task<> walk_out_at_once(std::uint16_t port) {
    {
        Socket connection = co_await connect_to(port);
        co_await Sleep{1s};
        co_await write_all(connection.descriptor(), "9 chick\n");
        reset_on_close(connection);
    }
    co_await Sleep{2s};
}

TEST_CASE("a client that disconnects leaves no failure that was never awaited" *
          see("A peer that disconnects")) {
    Door door;
    std::string errors = errors_of([&] {
        run(beside(serve(std::move(door.listener)), list_of(walk_out_at_once(door.port))));
    });
    check_that(!contains(errors, "awaited"),
               "Run the tasks of one client in one group, so that the first failure stops the "
               "others. Standard error had: " +
                   errors);
}

inline Task<> stop_the_server_under_a_client() {
    Door door;
    Future<> server = spawn(serve(std::move(door.listener)));
    Future<> client = spawn(talk(door.port, {{0s, "9 click\n"}}));
    co_await Sleep{500ms};
    server.cancel();
    co_await client;
    co_await knock(door.port);
}

TEST_CASE("stopping the server closes every connection and the listener" * see("The bomb server")) {
    check_timeline(timeline_of(stop_the_server_under_a_client()),
                   {{0s, "click"}, {500ms, "(closed)"}, {500ms, "refused"}},
                   always("The frames of serve have to own the listener and every client."));
}

TEST_CASE("defuse stops the bombs that still tick, and more can be lit" * see("The requests")) {
    check_timeline(replies_to({{0s, "1 a\n9 b\n9 c\n"}, {1500ms, "defuse\ndefuse\n1 d\n"}}),
                   {{0s, "a"},
                    {0s, "b"},
                    {0s, "c"},
                    {1s, "BOOM!"},
                    {1s, "b"},
                    {1s, "c"},
                    {1500ms, "defused 2"},
                    {1500ms, "defused 0"},
                    {1500ms, "d"},
                    {2500ms, "BOOM!"},
                    {2500ms, "(closed)"}});
}

TEST_CASE("a request works however it is typed, and however it is split" * see("The requests")) {
    check_timeline(
        replies_to({{0s, "\r\n \n\t3  CL"}, {1s, "ick \r"}, {2s, "\n"}, {2500ms, " Defuse"}}),
        {{2s, "click"}, {2500ms, "defused 1"}, {2500ms, "(closed)"}});
}

TEST_CASE("a bad line gets one line of help, and the connection stays open" * see("The requests")) {
    std::string too_long = "3 " + std::string(199, 'x');
    Timeline script;
    Timeline expected;
    for (const char* line : {"click", "3", "click 3", "3 click clack", "3x click", "0 click",
                             "3601 click", "4294967299 click", "defuse all", too_long.c_str()}) {
        script.push_back({1s * script.size(), std::string{line} + "\n"});
        expected.push_back({script.back().time, "(help)"});
    }
    script.push_back({10s, "3600 click" + std::string(190, ' ') + "\n"}); // Just within the limits.
    script.push_back({10500ms, "defuse\n"});
    expected.insert(expected.end(),
                    {{10s, "click"}, {10500ms, "defused 1"}, {10500ms, "(closed)"}});
    check_timeline(replies_to(script), expected);
}

TEST_CASE("ten bombs may tick at once, and one that has exploded makes room" *
          see("The requests")) {
    Timeline expected(10, {0s, "a"});
    expected.push_back({500ms, "(help)"});
    expected.insert(expected.end(), 10, {1s, "BOOM!"});
    expected.insert(expected.end(), {{2s, "c"}, {3s, "BOOM!"}, {3s, "(closed)"}});
    check_timeline(replies_to({{0s, repeated("1 a\n", 10)}, {500ms, "1 b\n"}, {2s, "1 c\n"}}),
                   expected);
}

TEST_CASE("a client is dropped after a minute with nothing to send to it" *
          see("Limits for a client")) {
    Door door;
    check_timeline(
        timeline_of(beside(serve(std::move(door.listener)),
                           list_of(talk(door.port, {{30s, "\n1 cli"}, {1h, ""}}),
                                   talk(door.port, {{59500ms, "1 click\n"}})))),
        {{59500ms, "click"}, {60s, "(closed)"}, {60500ms, "BOOM!"}, {60500ms, "(closed)"}},
        always("Give the wait for the next reply a time limit, and catch the "
               "TimeoutError in that client's own task."));
}

TEST_CASE("a client whose bomb ticks is not idle" * see("Limits for a client")) {
    Timeline expected;
    for (auto second = 0s; second < 62s; ++second) {
        expected.push_back({second, "a"});
    }
    expected.insert(expected.end(), {{62s, "BOOM!"}, {122s, "(closed)"}});
    check_timeline(replies_to({{0s, "62 a\n"}, {1h, ""}}), expected,
                   always("The minute starts again with each reply, and not with each request."));
}

/// Sends bad lines for as long as it can, and reads none of the help.
inline Task<> flood(std::uint16_t port, Time* dropped) {
    Socket connection = co_await connect_to(port);
    shrink_buffers(connection);
    std::string lines = repeated("nonsense\n", 20'000);
    auto start = now();
    try {
        co_await write_all(connection.descriptor(), lines);
    } catch (const std::system_error&) {
        *dropped = now() - start;
    }
}

TEST_CASE("a client that floods and never reads holds up no other client, and is dropped" *
          see("Limits for a client")) {
    Door door;
    shrink_buffers(door.listener);
    Time dropped{};
    check_timeline(timeline_of(beside(
                       serve(std::move(door.listener)),
                       list_of(flood(door.port, &dropped), talk(door.port, {{0s, "1 click\n"}})))),
                   {{0s, "click"}, {1s, "BOOM!"}, {1s, "(closed)"}},
                   {.other = "A write that waits needs a time limit too."});
    check_that(dropped != 0s, "The server read on while its replies piled up, so one client can "
                              "fill its memory. The reader has to wait for the writer.");
    check_that(dropped >= 60s, "The client was dropped before its minute was over.");
}

/// The descriptor in this process at the other end of a connection.
inline int other_end_of(const Socket& connection) {
    for (int descriptor = 0; descriptor < closed_descriptor; ++descriptor) {
        sockaddr_in peer{};
        socklen_t size = sizeof peer;
        if (getpeername(descriptor, reinterpret_cast<sockaddr*>(&peer), &size) == 0 &&
            peer.sin_family == AF_INET && ntohs(peer.sin_port) == port_of(connection)) {
            return descriptor;
        }
    }
    throw std::runtime_error{"The server has not accepted the client."};
}

inline Task<> plant_a_bug_in_the_server() {
    Door door;
    Future<> server = spawn(serve(std::move(door.listener)));
    Socket client = co_await connect_to(door.port);
    co_await write_all(client.descriptor(), "9 click\n");
    co_await Sleep{500ms};
    int no_socket = open("/dev/null", O_RDONLY);
    dup2(no_socket, other_end_of(client)); // The server will send the next tick to that.
    close(no_socket);
    co_await Sleep{1s};
    if (!server.done()) {
        say("the server is still running");
        co_return;
    }
    try {
        co_await server;
    } catch (const std::system_error&) {
        say("the server threw");
    }
}

TEST_CASE("an error that no client can cause comes out of serve" * new_promise *
          see("The server's own bugs")) {
    check_timeline(timeline_of(plant_a_bug_in_the_server()), {{1500ms, "the server threw"}},
                   always("A send failed with ENOTSOCK, and the server took that for a client "
                          "that had disconnected. Catch only the errors of a connection."));
}

} // namespace checks
