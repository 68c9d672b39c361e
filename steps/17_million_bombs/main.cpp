#include "gather.hpp"
#include "run.hpp"
#include "server.hpp"
#include "tcp.hpp"
#include "timeout.hpp"
#include "words.hpp"
#include "workloads.hpp"

#include <algorithm>
#include <cstdint>
#include <ctime>
#include <iostream>
#include <optional>
#include <string>
#include <sys/resource.h>
#include <system_error>
#include <utility>
#include <vector>

/// Runs one kind of work, and reports what a unit of it costs.
void measure(const std::string& work, int size) {
    units_done = 0;
    std::clock_t start = std::clock();
    run(with_timeout(1h, gather(tasks_for(work, size)))); // Real programs have a timeout running.
    long nanoseconds = (std::clock() - start) * (1'000'000'000 / CLOCKS_PER_SEC);
    std::cout << units_done << " " << work << std::endl;
    std::cerr << "    " << nanoseconds / units_done << " ns of CPU time each" << std::endl;
}

/// Lesson 15's server. It runs until Ctrl+C ends the program.
void serve_on(int port) {
    Socket listener = listen_on(static_cast<std::uint16_t>(port));
    std::cout << "listening on 127.0.0.1:" << port_of(listener) << std::endl;
    run(serve(std::move(listener)));
}

/// A process may usually open only 1,024 descriptors, until it asks for more.
void allow_descriptors(rlim_t count) {
    rlimit limit{};
    or_throw(getrlimit(RLIMIT_NOFILE, &limit), "getrlimit");
    limit.rlim_cur = std::clamp(count, limit.rlim_cur, limit.rlim_max);
    or_throw(setrlimit(RLIMIT_NOFILE, &limit), "setrlimit");
}

/// Does what the arguments ask for. Returns false if they make no sense.
bool obey(const std::string& first, const std::string& second) {
    if (first == "serve") {
        std::optional<int> port = second.empty() ? 0 : number_in(second, 0, 65535);
        if (port) {
            serve_on(*port);
        }
        return port.has_value();
    }
    std::optional<int> size = number_in(first, 1, 5'000'000);
    bool measured = false;
    for (const char* work : {"ticks", "switches", "children", "trips"}) {
        if (size && (second.empty() || second == work)) {
            measure(work, *size);
            measured = true;
        }
    }
    return measured;
}

int main(int argc, char** argv) {
    try {
        allow_descriptors(10'240);
        if (argc <= 3 && obey(argc > 1 ? argv[1] : "1000000", argc > 2 ? argv[2] : "")) {
            return 0;
        }
        std::cerr << "Give a size from 1 to 5000000, and perhaps one of ticks, switches, children "
                     "and trips.\nOr give serve, and perhaps a port up to 65535."
                  << std::endl;
    } catch (const std::system_error& error) {
        std::cerr << "A system call failed: " << error.what() << std::endl;
    }
    return 1;
}
