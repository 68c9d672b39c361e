#include "future.hpp"
#include "sleep.hpp"

#include <ctime>
#include <iostream>
#include <sstream>
#include <sys/resource.h>

long ticks = 0; ///< Counted, since printing would cost more than all the rest.
long explosions = 0; ///< Likewise.

/// A bomb with a period of its own and no sound.
Task<> bang_quietly(std::chrono::milliseconds period) {
    for (int tick = 0; tick < 5; ++tick, ++ticks) {
        co_await Sleep{period};
    }
    ++explosions;
}

/// The program proper. `main` itself may not be a coroutine.
Task<> async_main(long count) {
    for (long bomb = 0; bomb < count; ++bomb) {
        spawn(bang_quietly(100ms + 1ms * (bomb % 401)));
    }
    co_return;
}

int main(int argc, char** argv) {
    std::istringstream text{argc > 1 ? argv[1] : "1000000"};
    long count = 0;
    if (argc > 2 || !(text >> count >> std::ws).eof() || count < 1 || count > 5'000'000) {
        std::cerr << "The count must be one number from 1 to 5000000, in digits only." << std::endl;
        return 2;
    }
    run(async_main(count));

    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::cout << ticks << " ticks, " << explosions << " bombs exploded" << std::endl;
    std::cout << std::clock() * 1000 / CLOCKS_PER_SEC << " ms of CPU time, "
              << usage.ru_maxrss / 1024 << " MB of memory" << std::endl;
}
