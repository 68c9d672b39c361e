// Takes one sample, and prints it as JSON: `bench_X WORK COUNT REPEATS SHORTEST LONGEST STEP SEED`.
// The periods are multiples of STEP from SHORTEST to LONGEST, all in microseconds.
#include "contender.hpp"

#include <algorithm>
#include <ctime>
#include <fstream>
#include <iostream>
#include <random>
#include <string>

namespace {

// getrusage would include the peak of the process that started this one.
long peak_bytes() {
    std::ifstream status{"/proc/self/status"};
    long kilobytes = 0;
    for (std::string word; status >> word;) {
        if (word == "VmHWM:") {
            status >> kilobytes;
        }
    }
    return kilobytes * 1024;
}

std::vector<Period> random_periods(int count, Period shortest, Period longest, Period step,
                                   int seed) {
    std::mt19937 random{static_cast<unsigned>(seed)};
    std::uniform_int_distribution<long> steps{shortest / step, longest / step};
    std::vector<Period> periods(count);
    std::ranges::generate(periods, [&] { return step * steps(random); });
    return periods;
}

double nanoseconds_each(std::clock_t cpu, long units) {
    return static_cast<double>(cpu) * 1e9 / CLOCKS_PER_SEC / static_cast<double>(units);
}

} // namespace

int main(int argc, char** argv) {
    std::vector<std::string> words(argv, argv + argc);
    const std::string& work = words.at(1);
    auto number = [&](std::size_t index) { return std::stoi(words.at(index)); };
    int count = number(2);
    int repeats = number(3);
    auto periods =
        random_periods(count, Period{number(4)}, Period{number(5)}, Period{number(6)}, number(7));

    long bytes_before = peak_bytes();
    long units = long{count} * repeats;
    long timed_units = units;
    Lateness lateness;
    meter.start();
    std::clock_t began = meter.started;
    if (work == "switch") {
        switch_tasks(count, repeats);
    } else if (work == "tick") {
        // The steady part: from when every bomb has started until 40% of the ticks are done.
        meter.start_at = count;
        meter.stop_at = units * 2 / 5;
        timed_units = meter.stop_at - meter.start_at;
        tick_bombs(periods, repeats);
    } else if (work == "child") {
        await_children(repeats);
    } else if (work == "cancel") {
        cancel_sleepers(periods);
    } else if (work == "wake") {
        lateness = measure_lateness(periods, repeats);
        meter.done = std::ssize(lateness);
    }
    std::clock_t ended = std::clock();

    if (meter.cannot) {
        std::cout << "{}\n";
        return 0;
    }
    if (meter.done != units || (work == "tick" && meter.explosions != count)) {
        std::cerr << "The work was not done: " << meter.done << " units of " << units << ", and "
                  << meter.explosions << " explosions\n";
        return 1;
    }
    std::clock_t timed = (meter.stopped != 0 ? meter.stopped : ended) - meter.started;
    std::cout << "{\"cpu\": " << nanoseconds_each(timed, timed_units)
              << ", \"whole\": " << nanoseconds_each(ended - began, units)
              << ", \"bytes\": " << (peak_bytes() - bytes_before) / count;
    if (!lateness.empty()) {
        std::ranges::sort(lateness);
        std::cout << ", \"earliest\": " << lateness.front().count() / 1000
                  << ", \"lateness\": " << lateness[lateness.size() / 2].count() / 1000;
    }
    std::cout << "}\n";
}
