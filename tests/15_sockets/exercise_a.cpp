// The exercise adds the name: echo
#include "tasks.hpp"

namespace checks {

TEST_CASE("bytes come back at once, and the end of the input ends the echo") {
    SocketPair pair;
    int theirs = pair.theirs->descriptor();
    auto listen = [&] { say(arrived_on(theirs).value_or("(closed)")); };
    check_timeline(timeline_of(list_of(echo(std::move(*pair.ours)),
                                       send_script(theirs, {{1s, "tick"}, {3s, ""}}),
                                       after(2s, listen), after(4s, listen))),
                   {{2s, "tick"}, {4s, "(closed)"}},
                   {.other = "Send back what has come, without waiting for a whole line."});
}

TEST_CASE("a slow reader loses nothing, and slows the sender down") {
    SocketPair pair;
    int theirs = pair.theirs->descriptor();
    std::string text = long_text();
    std::string received;
    bool sent_unread = false;
    auto sent = [&] { sent_unread = received.empty(); };
    run_together(list_of(echo(std::move(*pair.ours)),
                         in_turn(send_script(theirs, {{0s, text}}), after(0s, sent)),
                         read_slowly(theirs, text.size(), &received)));
    check_that(received == text, "Bytes were lost. One send may take only a part, or nothing.");
    check_that(!sent_unread, "All was read before any was taken back, so it piled up in memory.");
}

} // namespace checks
