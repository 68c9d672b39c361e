// The exercise adds the name: wait_for_signal
#include "tasks.hpp"

#include <csignal>

namespace checks {

volatile std::sig_atomic_t handled_as_before = 0;

/// Gives the signals of these cases a handler, so that none of them ends the test program.
void handle_signals() {
    for (int signal : {SIGINT, SIGTERM, SIGHUP, SIGUSR1}) {
        std::signal(signal, [](int /*signal*/) { handled_as_before = 1; });
    }
}

Task<> say_on_signal(int signal, std::string text) {
    try {
        co_await wait_for_signal(signal);
        say(text);
    } catch (const std::logic_error&) {
        say("logic_error");
    }
}

Task<> raise_after(std::chrono::microseconds length, int signal) {
    co_await Sleep{length};
    raise(signal);
}

TEST_CASE("the task is resumed at the moment of its signal, and other tasks run meanwhile") {
    handle_signals();
    Dice dice{seed()};
    std::chrono::microseconds moment{1'000'001 + (2 * dice.roll(400'000))};
    check_timeline(
        timeline_of(list_of(say_on_signal(SIGINT, "signal"), raise_after(moment, SIGINT),
                            nap(1s, "timer"))),
        {{1s, "timer"}, {moment, "signal"}},
        {.late = "Looking at a flag now and then is late. Let the handler write to a descriptor.",
         .other = "Does the handler write to a descriptor that the task waits for?"});
}

TEST_CASE("waiting for a signal is no deadlock") {
    check_timeline(timeline_of(say_on_signal(SIGINT, "signal")), {{0s, "(asleep for ever)"}},
                   always("The loop knows nothing of this wait. A handler cannot set an Event "
                          "anyway: it may interrupt the loop in the middle of changing a list."));
}

TEST_CASE("each task is resumed for its own signal") {
    handle_signals();
    Dice dice{seed()};
    std::array<int, 4> signals{SIGINT, SIGTERM, SIGHUP, SIGUSR1};
    std::swap(signals[0], signals.at(static_cast<std::size_t>(dice.roll(4))));
    check_timeline(
        timeline_of(list_of(say_on_signal(signals[0], "first"), say_on_signal(signals[1], "second"),
                            raise_after(1s, signals[0]), raise_after(2s, signals[1]))),
        {{1s, "first"}, {2s, "second"}},
        always("The handler needs a descriptor for each signal, and not one for all."));
}

TEST_CASE("a second task for the same signal is refused, and the first is still resumed") {
    handle_signals();
    check_timeline(timeline_of(list_of(say_on_signal(SIGINT, "first"),
                                       say_on_signal(SIGINT, "second"), raise_after(1s, SIGINT))),
                   {{0s, "logic_error"}, {1s, "first"}},
                   always("Refuse the second task before changing anything."));
}

TEST_CASE("afterwards the signal is handled as before, also if the task was stopped") {
    handle_signals();
    timeline_of(list_of(say_on_signal(SIGINT, "signal"), raise_after(1s, SIGINT)));
    check_that(!handled_as_before, "The earlier handler was called while the task was waiting.");
    raise(SIGINT);
    check_that(handled_as_before, "The earlier handler was not restored. sigaction tells it.");

    handled_as_before = 0;
    timeline_of(cancel_after(1s, say_on_signal(SIGINT, "signal")));
    raise(SIGINT);
    check_that(handled_as_before, "A task that is stopped never runs the lines after its co_await. "
                                  "Restore the handler in a destructor.");
}

} // namespace checks
