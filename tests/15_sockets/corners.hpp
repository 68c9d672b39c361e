// The corners of sockets: peers that disconnect, several writers, and sockets that are destroyed.
#pragma once

#include "tasks.hpp"

#include <csignal>
#include <fcntl.h>

namespace checks {

/// Awaits a task, and says whether that threw a std::system_error.
inline Task<> say_how(std::string name, Task<> task) {
    try {
        co_await std::move(task);
        say(name + " finished");
    } catch (const std::system_error&) {
        say(name + " threw");
    }
}

inline Task<> write_to_a_peer_that_disconnects(SocketPair* pair) {
    int ours = pair->ours->descriptor();
    Future<> writer = spawn(say_how("first write", write_all(ours, long_text())));
    co_await Sleep{1s};
    pair->theirs.reset();
    co_await writer;
    co_await say_how("second write", write_all(ours, "tick"));
}

TEST_CASE("a peer that disconnects in mid-write is an exception, and no signal" *
          see("A peer that disconnects")) {
    static volatile std::sig_atomic_t signalled = 0;
    std::signal(SIGPIPE, [](int /*signal*/) { signalled = 1; });
    SocketPair pair;
    check_timeline(timeline_of(write_to_a_peer_that_disconnects(&pair)),
                   {{1s, "first write threw"}, {1s, "second write threw"}},
                   always("Any error of send but EAGAIN has to throw a std::system_error."));
    check_that(
        signalled == 0,
        "The write raised SIGPIPE, which would end the whole server. Use send with MSG_NOSIGNAL.");
}

TEST_CASE("a writer is resumed when room will never come, and a cancelled one is forgotten" *
          see("Two lists for a descriptor")) {
    std::array<int, 2> ends{};
    checked(pipe(ends.data()), "pipe");
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    fill_up(ends[1]);
    Causes causes = always("POLLERR, POLLHUP and POLLNVAL have to wake a writer too.");
    check_timeline(
        timeline_of(list_of(cancel_after(1s, watch_for_room(ends[1], "too late")),
                            watch_for_room(ends[1], "first"), watch_for_room(ends[1], "second"),
                            after(2s, [&] { close(ends[0]); }))),
        {{1s, "cancelled"}, {2s, "first"}, {2s, "second"}}, causes);
    close(ends[1]);
    check_timeline(timeline_of(watch_for_room(ends[1], "closed")), {{0s, "closed"}}, causes);
}

TEST_CASE("a Writable can be neither negative nor discarded" * see("Writable")) {
    check_that(is_misuse([] { run(watch_for_room(-1, "can write")); }),
               "A negative descriptor has to be refused with a std::invalid_argument.");
    check_that(refused("discarded_writable"), "Is its constructor [[nodiscard]]?");
}

inline Task<> reset_in_mid_line(bool write_first) {
    Door door;
    Socket ours = co_await connect_to(door.port);
    {
        Socket theirs = co_await accept_client(door.listener.descriptor());
        co_await write_all(theirs.descriptor(), "whole\n123"); // The start of "123456\n".
        reset_on_close(theirs);
    }
    co_await Sleep{1s};
    if (write_first) {
        co_await say_how("write", write_all(ours.descriptor(), "tick"));
    }
    LineReader reader{ours.descriptor()};
    co_await say_next_lines(&reader, 3);
}

TEST_CASE("a connection that is reset in mid-line is an exception" * new_promise *
          see("A peer that disconnects")) {
    check_timeline(timeline_of(reset_in_mid_line(false)),
                   {{1s, "[whole]"}, {1s, "system_error"}, {1s, "system_error"}},
                   always("A failed read is an exception, and not the end of the input."));
    check_timeline(
        timeline_of(reset_in_mid_line(true)),
        {{1s, "write threw"}, {1s, "[whole]"}, {1s, "system_error"}, {1s, "system_error"}},
        always("The system reports a reset once, and here the write got it. Remember the error, "
               "and throw it when a read reports the end."));
}

TEST_CASE("writes to one socket do not interleave" * new_promise * see("Two writers")) {
    SocketPair pair;
    int ours = pair.ours->descriptor();
    std::string first(500'000, 'a');
    std::string second(500'000, 'b');
    std::string received;
    run_together(list_of(write_all(ours, first), write_all(ours, second), write_all(ours, "c"),
                         read_slowly(pair.theirs->descriptor(), 1'000'001, &received)));
    check_that(received == first + second + "c",
               "The texts were mixed. A write_all has to wait until the earlier ones have ended.");
}

inline Task<> stop_two_of_three_writes(SocketPair* pair) {
    int ours = pair->ours->descriptor();
    fill_up(ours);
    Future<> waiting_for_room = spawn(write_all(ours, "click\n"));
    Future<> waiting_in_line = spawn(write_all(ours, "chick\n"));
    Future<> last = spawn(write_all(ours, "tick\n"));
    co_await Sleep{1s};
    waiting_in_line.cancel();
    waiting_for_room.cancel();
    arrived_on(pair->theirs->descriptor());
    co_await last;
    pair->ours.reset();
    co_await say_replies(pair->theirs->descriptor());
}

TEST_CASE("a write that is stopped before its first byte does no harm" * see("Two writers")) {
    SocketPair pair;
    check_timeline(timeline_of(stop_two_of_three_writes(&pair)), {{1s, "tick"}, {1s, "(closed)"}},
                   always("A write that is stopped has to give way to the next one."));
}

inline Task<> read_to_the_end(int descriptor) {
    std::string bytes = co_await read_some(descriptor);
    while (!bytes.empty()) {
        bytes = co_await read_some(descriptor);
    }
}

inline Task<> stop_a_write_half_way() {
    Door door;
    shrink_buffers(door.listener);
    Socket theirs = co_await connect_to(door.port);
    {
        Socket ours = co_await accept_client(door.listener.descriptor());
        Future<> stopped = spawn(write_all(ours.descriptor(), std::string(4'000'000, 'x')));
        Future<> next = spawn(say_how("next write", write_all(ours.descriptor(), "tick\n")));
        co_await Sleep{1s};
        stopped.cancel();
        co_await Sleep{1s};
    }
    co_await say_how("peer's read", read_to_the_end(theirs.descriptor()));
}

TEST_CASE("after a write that was stopped half way, the next write and the peer get an error" *
          new_promise * see("Two writers")) {
    check_timeline(timeline_of(stop_a_write_half_way()),
                   {{1s, "next write threw"}, {2s, "peer's read threw"}},
                   always("Half a text was sent. Later writes have to throw, and the Socket has to "
                          "close with a reset: set SO_LINGER to 0 seconds."));
}

inline Task<> destroy_a_socket_under_its_waiters() {
    SocketPair old;
    int number = old.ours->descriptor();
    Future<> reader = spawn(say_how("reader", read_to_the_end(number)));
    Future<> writer = spawn(say_how("writer", write_all(number, long_text())));
    Future<> queued = spawn(say_how("next writer", write_all(number, "tick")));
    co_await Sleep{1s};
    old.ours.reset();
    SocketPair next; // One of its sockets gets the same number.
    co_await write_all(next.theirs->descriptor(), "secret");
    co_await Sleep{1s};
    say("the next socket has: " + arrived_on(next.ours->descriptor()).value_or(""));
}

TEST_CASE("destroying a Socket ends every wait on it with an error" * new_promise *
          see("A number is reused")) {
    Timeline timeline = timeline_of(destroy_a_socket_under_its_waiters());
    for (const char* text : {"reader threw", "writer threw", "next writer threw"}) {
        check_that(std::ranges::count(timeline, Line{1s, text}) == 1,
                   "The Socket was destroyed at 1s, and its reader and both writers have to "
                   "throw then. They printed:\n" +
                       to_text(timeline));
    }
    check_that(timeline.back().text == "the next socket has: secret",
               "The old reader took the data of the next socket with its number.");
}

/// Destroys our socket, and makes a new one with the same number and a line to read.
inline Task<> replace_socket(SocketPair* old, std::optional<SocketPair>* next) {
    old->ours.reset();
    next->emplace();
    co_await write_all((*next)->theirs->descriptor(), "secret\n");
}

inline Task<> destroy_a_socket_under_its_other_users() {
    SocketPair old;
    std::optional<SocketPair> next;
    int number = old.ours->descriptor();
    LineReader idle{number};
    Task<> unstarted = write_all(number, "tick");
    Future<> woken = spawn(say_how("woken reader", watch(number, "readable")));
    co_await Sleep{1s};
    co_await write_all(old.theirs->descriptor(), "x");
    Future<> replacer = spawn(replace_socket(&old, &next)); // In the reader's pass, and before it.
    co_await woken;
    co_await say_next_line(&idle);
    co_await say_how("unstarted write", std::move(unstarted));
}

TEST_CASE("no user of a destroyed Socket gets the next socket with its number" * new_promise *
          see("A number is reused")) {
    check_timeline(
        timeline_of(destroy_a_socket_under_its_other_users()),
        {{1s, "woken reader threw"}, {1s, "system_error"}, {1s, "unstarted write threw"}},
        always("A task that is already woken, a LineReader and a write_all that has not started "
               "all hold the number. Each has to find out that its Socket was destroyed."));
}

template <class Owner>
void assign_a_socket() {
    if constexpr (std::is_move_assignable_v<Owner>) {
        SocketPair old;
        SocketPair next;
        Owner& socket = *old.ours;
        socket = std::move(*next.ours);
        next.ours.reset();
        check_that(!arrived_on(old.theirs->descriptor()), "The old descriptor was not closed.");
        run(write_all(socket.descriptor(), "tick"));
        check_that(arrived_on(next.theirs->descriptor()) == "tick", "The new descriptor was lost.");
    } else {
        check_that(false, "`socket = std::move(other)` does not compile.");
    }
}

TEST_CASE("a Socket can be assigned" * new_promise * see("A socket has one owner")) {
    assign_a_socket<Socket>();
}

TEST_CASE("no child process inherits a socket" * new_promise * see("Child processes")) {
    Door door;
    Socket client = run(connect_to(door.port));
    Socket accepted = run(accept_client(door.listener.descriptor()));
    SocketPair adopted;
    for (const Socket* socket : {&door.listener, &client, &accepted, &*adopted.ours}) {
        check_that(fcntl(socket->descriptor(), F_GETFD) & FD_CLOEXEC,
                   "Every Socket has to have the flag FD_CLOEXEC.");
    }
}

} // namespace checks
