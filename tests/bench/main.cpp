// Takes one sample, and prints it as JSON: `bench_X WORK TASKS REPEATS SHORTEST LONGEST SEED`.
// The periods are whole milliseconds, which is all that libuv can do, from SHORTEST to LONGEST.
#include "contender.hpp"

#include <algorithm>
#include <arpa/inet.h>
#include <cerrno>
#include <ctime>
#include <fstream>
#include <iostream>
#include <netinet/in.h>
#include <random>
#include <string>
#include <sys/socket.h>
#include <system_error>
#include <unistd.h>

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

std::vector<Period> random_periods(int count, int shortest, int longest, unsigned seed) {
    std::mt19937 random{seed};
    std::uniform_int_distribution<int> milliseconds{shortest, longest};
    std::vector<Period> periods(count);
    std::ranges::generate(periods, [&] { return Period{milliseconds(random)}; });
    return periods;
}

int checked(int result) {
    if (result < 0) {
        throw std::system_error{errno, std::generic_category(), "connecting over loopback"};
    }
    return result;
}

std::vector<Connection> connect_over_loopback(int count) {
    sockaddr_in loopback{};
    loopback.sin_family = AF_INET;
    loopback.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto* address = reinterpret_cast<sockaddr*>(&loopback);
    socklen_t size = sizeof loopback;
    int listener = checked(socket(AF_INET, SOCK_STREAM, 0));
    checked(bind(listener, address, size));
    checked(listen(listener, 1));
    checked(getsockname(listener, address, &size));
    std::vector<Connection> connections(count);
    for (Connection& connection : connections) {
        connection.client = checked(socket(AF_INET, SOCK_STREAM, 0));
        checked(connect(connection.client, address, size));
        connection.server = checked(accept(listener, nullptr, nullptr));
    }
    close(listener);
    return connections;
}

// Opening the sockets is the system's work alone, so it is done before the measuring begins.
Network network_for(const std::string& work, int count) {
    if (work == "echo_beside_idle") {
        Network network{connect_over_loopback(1), {}};
        for (Connection connection : connect_over_loopback(count / 2)) {
            network.idle.insert(network.idle.end(), {connection.client, connection.server});
        }
        return network;
    }
    return {connect_over_loopback(work.starts_with("echo") ? count : 0), {}};
}

// Returns how many units of work the contender has to have counted.
long do_work(const std::string& work, Periods periods, const Network& network, int repeats) {
    if (work.starts_with("switch")) {
        switch_tasks(static_cast<int>(periods.size()), repeats, work != "switch_with_no_timer");
    } else if (work == "child") {
        await_children(repeats);
    } else if (work.starts_with("tick")) {
        meter.bombs_left = std::ssize(periods);
        tick_bombs(periods, repeats, work == "tick_coarsely");
    } else if (work == "cancel") {
        cancel_sleepers(periods);
    } else if (work.starts_with("channel")) {
        pass_values(repeats, work == "channel_tried_first");
    } else if (work.starts_with("echo")) {
        echo(network, repeats, work == "echo_timed");
        return std::ssize(network.connections) * repeats;
    }
    return std::ssize(periods) * repeats;
}

double nanoseconds_each(std::clock_t cpu, long units) {
    return static_cast<double>(cpu) * 1e9 / CLOCKS_PER_SEC / static_cast<double>(units);
}

long median_lateness_in_microseconds() {
    std::ranges::sort(meter.lateness);
    return meter.lateness.empty() ? 0 : meter.lateness[meter.lateness.size() / 2] / 1us;
}

} // namespace

int main(int argc, char** argv) {
    std::vector<std::string> words(argv, argv + argc);
    auto number = [&](std::size_t index) { return std::stoi(words.at(index)); };
    int tasks = number(2);
    int repeats = number(3);
    std::vector<Period> periods = random_periods(tasks, number(4), number(5), number(6));
    Network network = network_for(words[1], tasks);

    long units = 0;
    long bytes_before = peak_bytes();
    std::clock_t began = std::clock();
    try {
        units = do_work(words[1], periods, network, repeats);
    } catch (const CannotDo&) {
        std::cout << "{}\n";
        return 0;
    }
    std::clock_t ended = std::clock();

    if (meter.done != units || meter.bombs_left != 0) {
        std::cerr << "The work was not done: " << meter.done << " units of " << units << ", with "
                  << meter.bombs_left << " bombs left\n";
        return 1;
    }
    std::cout << "{\"cpu\": " << nanoseconds_each(ended - began, units)
              << ", \"after_set_up\": " << nanoseconds_each(ended - meter.set_up_ended, units)
              << ", \"bytes\": " << (peak_bytes() - bytes_before) / tasks
              << ", \"lateness\": " << median_lateness_in_microseconds() << "}\n";
}
