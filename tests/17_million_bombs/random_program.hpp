// A program that does random things with the loop, and prints a line after each. It is built on
// this step and on the step before, and has to print the same lines at the same times on both.
#pragma once

#include "platform.hpp"

#include <array>
#include <iostream>
#include <random>
#include <string>
#include <vector>

namespace checks {

class RandomProgram {
public:
    explicit RandomProgram(unsigned seed) : random_{seed}, uses_timeouts_{seed % 2 == 0} {}

    /// A crowd of tasks, beside a listener on each pipe.
    Task<> main() {
        std::vector<Future<>> listeners;
        for (const Pipe& pipe : pipes_) {
            listeners.push_back(
                spawn(listen("listener " + std::to_string(listeners.size()), &pipe)));
        }
        std::vector<Task<>> crowd;
        for (int number = 0; number < 60; ++number) {
            crowd.push_back(act("task " + std::to_string(number), 6));
        }
        co_await gather(std::move(crowd));
    }

private:
    int roll(int sides) { return static_cast<int>(random_() % static_cast<unsigned>(sides)); }

    // Many of these are equal, and many fall in the same millisecond.
    std::chrono::microseconds length() { return std::chrono::microseconds{roll(50) * 40}; }

    static Task<> listen(std::string name, const Pipe* pipe) {
        std::string text = "more";
        while (!text.empty()) {
            co_await Readable{pipe->reading_end()};
            text = pipe->read();
            std::cout << name << " read [" << text << "]" << std::endl;
        }
    }

    // It calls itself with half the steps, and so not without end.
    Task<> act(std::string name, int steps) { // NOLINT(misc-no-recursion)
        for (int step = 0; step < steps; ++step) {
            int choice = roll(12);
            int pipe = roll(pipe_count);
            Task<> part = choice == 0 ? listen(name, &pipes_[pipe]) : act(name + "'", steps / 2);
            const char* deed = "gave way";
            if (choice <= 2 && uses_timeouts_) {
                bool in_time = co_await finishes_within(length(), std::move(part));
                deed = in_time ? "beat its limit" : "timed out";
            } else if (choice <= 3) {
                Future<> watched = spawn(std::move(part));
                co_await Sleep{length()};
                deed = watched.done() ? "lost a race" : "stopped a task";
            } else if (choice <= 7) {
                co_await Sleep{length()};
                deed = "slept";
            } else if (choice == 8) {
                co_await Readable{file_.descriptor()};
                deed = "found a file ready";
            } else if (choice == 9) {
                deed = use_pipe(pipe);
            } else {
                block_for(roll(4) == 0 ? length() / 10 : Duration::zero()); // Slow work.
                co_await Sleep{0s};
            }
            std::cout << name << " " << deed << std::endl;
        }
    }

    const char* use_pipe(int pipe) {
        if (hung_up_[pipe] || roll(6) == 0) {
            hung_up_[pipe] = true;
            pipes_[pipe].close_writing_end();
            return "hung up";
        }
        pipes_[pipe].write("x");
        return "wrote";
    }

    static constexpr int pipe_count = 40;

    std::minstd_rand random_; // The standard fixes its numbers.
    bool uses_timeouts_; // Whether a timeout is running must make no difference either.
    std::array<Pipe, pipe_count> pipes_;
    std::array<bool, pipe_count> hung_up_{};
    TemporaryFile file_;
};

} // namespace checks
