// The exercise adds the name: echo
#include "tasks.hpp"

namespace checks {

Task<> send_and_listen(SocketPair* pair) {
    int theirs = pair->theirs->descriptor();
    Future<> server = spawn(echo(std::move(*pair->ours)));
    co_await write_all(theirs, "tick");
    co_await Sleep{1s};
    say("[" + arrived_on(theirs).value_or("closed") + "]");
    shutdown(theirs, SHUT_WR);
    co_await Sleep{1s};
    say("[" + arrived_on(theirs).value_or("closed") + "]");
}

TEST_CASE("bytes come back at once, and the end of the input ends the echo") {
    SocketPair pair;
    check_timeline(timeline_of(send_and_listen(&pair)), {{1s, "[tick]"}, {2s, "[closed]"}},
                   always("Send back what has come, without waiting for a whole line. Return "
                          "when a read brings no bytes."));
}

Task<> send_and_read_slowly(SocketPair* pair, std::string text, std::string* received) {
    int theirs = pair->theirs->descriptor();
    Future<> server = spawn(echo(std::move(*pair->ours)));
    Future<> sender = spawn(write_all(theirs, text));
    co_await Sleep{1s};
    say(sender.done() ? "all was taken" : "the sender waits");
    co_await read_slowly(theirs, text.size(), received);
}

TEST_CASE("a slow reader loses no byte of any value, and slows the sender down") {
    Dice dice{seed()};
    std::string text(2'000'000, '\0');
    for (char& byte : text) {
        byte = static_cast<char>(dice.roll(256));
    }
    SocketPair pair;
    std::string received;
    Timeline timeline = timeline_of(send_and_read_slowly(&pair, text, &received));
    check_that(received == text, "Bytes were lost. One send may take only a part, or nothing.");
    check_timeline(timeline, {{1s, "the sender waits"}},
                   always("All was read before any was taken back, so it piled up in memory."));
}

} // namespace checks
