// The exercise adds the name: serve_until
#include "tasks.hpp"

namespace checks {

TEST_CASE("after the stop, a newcomer is refused and an old client is served to the end") {
    Door door;
    Event stop;
    check_timeline(
        timeline_of(list_of(in_turn(serve_until(std::move(door.listener), stop), nap(1s, "ended")),
                            talk(door.port, {{0s, "1 click\n"}}), after(250ms, [&] { stop.set(); }),
                            in_turn(nap(500ms, "knock"), knock(door.port)))),
        {{0s, "click"},
         {500ms, "knock"},
         {500ms, "refused"},
         {1s, "BOOM!"},
         {1s, "(closed)"},
         {2s, "ended"}},
        {.overtaken = "The clients were stopped too. Cancel only the task that accepts.",
         .other = "The listener is still open. Let the task that accepts be its owner."});
}

TEST_CASE("with no clients, the stop ends the server at once") {
    Event stop;
    check_timeline(timeline_of(list_of(in_turn(serve_until(listen_on(0), stop), nap(0s, "ended")),
                                       after(1s, [&] { stop.set(); }))),
                   {{1s, "ended"}},
                   {.other = "A server that waits for a client has to notice the stop too."});
}

TEST_CASE("a failure to accept comes out of serve_until") {
    SocketPair pair;
    pair.theirs.reset();
    Event stop;
    Timeline timeline = timeline_of(serve_until(std::move(*pair.ours), stop));
    check_that(
        timeline.size() == 1 && timeline[0].text.starts_with("error: ") &&
            !contains(timeline[0].text, "Deadlock"),
        "The task that accepts has failed, and nobody awaits it. The server stays up, deaf.");
}

} // namespace checks
