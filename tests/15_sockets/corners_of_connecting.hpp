// The corners of listen_on, accept_client and connect_to.
#pragma once

#include "failing_accept.hpp"
#include "tasks.hpp"

#include <netinet/in.h>

namespace checks {

TEST_CASE("a server that has just ended can have its port again" * see("Restarting the server")) {
    std::optional<Door> door{std::in_place};
    std::uint16_t port = door->port;
    {
        Socket client = run(connect_to(port));
        Socket accepted = run(accept_client(door->listener.descriptor()));
    }
    door.reset();
    check_timeline(record([&] { listen_on(port); }), {}, always("Set SO_REUSEADDR before bind."));
}

TEST_CASE("connect_to throws if no program listens" * see("When connecting fails")) {
    std::uint16_t port = Door{}.port;
    check_timeline(timeline_of(knock(port)), {{0s, "refused"}},
                   always("After the wait for Writable, the option SO_ERROR has the outcome."));
}

inline Task<> connect_and_verify(std::uint16_t port) {
    try {
        Socket connection = co_await connect_to(port);
        sockaddr_in peer{};
        socklen_t size = sizeof peer;
        if (getpeername(connection.descriptor(), reinterpret_cast<sockaddr*>(&peer), &size) < 0) {
            say("not connected yet");
        }
    } catch (const std::system_error&) {
        co_return; // Some systems refuse when the queue is full, where Linux keeps us waiting.
    }
}

TEST_CASE("connect_to waits while the listener's queue is full" * see("When connecting fails")) {
    Door door;
    listen(door.listener.descriptor(), 1);
    check_timeline(record([&] {
                       for (int client = 0; client < 4; ++client) {
                           run(finishes_within(1s, connect_and_verify(door.port)));
                       }
                   }),
                   {}, {.other = "After EINPROGRESS, wait for Writable."});
}

TEST_CASE("accepting on a socket that does not listen is an exception" *
          see("When connecting fails")) {
    SocketPair pair;
    pair.theirs.reset();
    check_that(!record([&] { run(accept_client(pair.ours->descriptor())); }).empty(),
               "accept failed with EINVAL, which no further try can change. Throw.");
}

#ifdef __linux__
/// Has `accept` fail once with `error`, and returns how long accepting a client then takes.
inline Time time_to_accept_after(int error, const char* name) {
    Door door;
    Socket client = run(connect_to(door.port));
    next_accept_error = error;
    TimePoint start = now();
    Timeline timeline = record([&] { run(accept_client(door.listener.descriptor())); });
    check_that(timeline.empty(),
               std::string{name} + " from accept is no failure of the server. Try again.");
    check_that(next_accept_error == 0, "accept_client did not call accept or accept4.");
    return now() - start;
}

TEST_CASE("with no client after all, or no descriptor for it, accept_client tries again" *
          see("When connecting fails")) {
    time_to_accept_after(EAGAIN, "EAGAIN");
    time_to_accept_after(ECONNABORTED, "ECONNABORTED");
    check_that(time_to_accept_after(EMFILE, "EMFILE") > 0s,
               "After EMFILE the listener is still readable. Sleep a little, or the loop spins.");
}

TEST_CASE("a network error of one client does not end accept_client" * new_promise *
          see("When connecting fails")) {
    time_to_accept_after(EPROTO, "EPROTO");
    time_to_accept_after(ENETDOWN, "ENETDOWN");
    time_to_accept_after(ENOPROTOOPT, "ENOPROTOOPT");
    time_to_accept_after(EHOSTDOWN, "EHOSTDOWN");
    time_to_accept_after(ENONET, "ENONET");
    time_to_accept_after(EHOSTUNREACH, "EHOSTUNREACH");
    time_to_accept_after(EOPNOTSUPP, "EOPNOTSUPP");
    time_to_accept_after(ENETUNREACH, "ENETUNREACH");
}
#endif

} // namespace checks
