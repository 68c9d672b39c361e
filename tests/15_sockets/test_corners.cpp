// The corners of main.cpp: its arguments.
#include "tasks.hpp"

namespace checks {

// A server with no clients would wait for ever, and there the virtual clock ends it.
Outcome run_with(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), STEP_CHECKS "/program");
    return run_program({.command = arguments, .limit = 4s});
}

TEST_CASE("serve first says where it listens" * of_the_program * see("The arguments")) {
    std::string port = std::to_string(Door{}.port);
    check_that(run_with({"serve", port}).output == "listening on 127.0.0.1:" + port + "\n",
               "With `serve PORT` it has to print, and flush: listening on 127.0.0.1:PORT");
    check_that(search(run_with({"serve"}).output, "^listening on 127.0.0.1:([1-9])").has_value(),
               "With `serve` alone it has to print the port that the system chose.");
}

TEST_CASE("a bad argument, or a port that is taken, gets a message" * of_the_program *
          see("The arguments")) {
    Door taken;
    for (const std::vector<std::string>& arguments : {std::vector<std::string>{"listen"},
                                                      {"serve", "http"},
                                                      {"serve", "65536"},
                                                      {"serve", "4294967296"},
                                                      {"serve", "0", "0"},
                                                      {"serve", std::to_string(taken.port)}}) {
        Outcome outcome = run_with(arguments);
        check_that(outcome.ending == Ending::exited && outcome.code != 0 &&
                       outcome.output.empty() && !outcome.errors.empty(),
                   "With arguments that end in `" + arguments.back() +
                       "` it has to say why on standard error, and exit with a failure.");
    }
}

} // namespace checks
