// The exercise adds the name: serve_until
#include "tasks.hpp"

namespace checks {

Task<> serve_and_say(Socket listener, Event* stop) {
    co_await serve_until(std::move(listener), *stop);
    say("ended");
}

Task<> stop_under_a_client() {
    Door door;
    Event stop;
    Future<> server = spawn(serve_until(std::move(door.listener), stop));
    Future<> client = spawn(talk(door.port, {{0s, "1 click\n"}}));
    co_await Sleep{250ms};
    stop.set();
    co_await Sleep{250ms};
    co_await knock(door.port);
    co_await server;
    co_await Sleep{1s};
    say("a second after the end");
}

TEST_CASE("after the stop, a new client is refused and an old one is served to the end") {
    check_timeline(
        timeline_of(stop_under_a_client()),
        {{0s, "click"},
         {500ms, "refused"},
         {1s, "BOOM!"},
         {1s, "(closed)"},
         {2s, "a second after the end"}},
        {.overtaken = "The clients were stopped too. Cancel only the task that accepts.",
         .other = "The listener is still open. Let the task that accepts be its owner."});
}

TEST_CASE("with no clients, the stop ends the server at once") {
    Event stop;
    check_timeline(
        timeline_of(list_of(serve_and_say(listen_on(0), &stop), after(1s, [&] { stop.set(); }))),
        {{1s, "ended"}}, always("A server that waits for a client has to notice the stop too."));
}

TEST_CASE("a failure to accept comes out of serve_until") {
    SocketPair pair;
    pair.theirs.reset();
    Event stop;
    Timeline timeline = timeline_of(serve_until(std::move(*pair.ours), stop));
    check_that(timeline.size() == 1 && timeline[0].text.starts_with("error: ") &&
                   !contains(timeline[0].text, "Deadlock"),
               "The task that accepts has failed, and no task awaits it. The server accepts no "
               "more clients.");
}

} // namespace checks
