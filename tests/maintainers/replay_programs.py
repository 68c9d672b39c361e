"""Programs that do what no step does, for the replay to record in a copy of nested_bomb."""

EAGER = """
#include <coroutine>
#include <stdexcept>

struct Eager {
    struct promise_type {
        Eager get_return_object() { return {}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_never final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() {}
    };
};

struct ChangeOfMind : std::suspend_always {
    bool await_suspend(std::coroutine_handle<>) { return false; }
};

struct Refusal : std::suspend_always {
    void await_suspend(std::coroutine_handle<>) { throw std::runtime_error{"refused"}; }
};
"""

ODDITIES = r"""
#include "bomb.hpp"
#include "event_loop.hpp"
#include "more/eager.h"
#include <vector>

Task countdown(int left) {
    if (left > 0) {
        co_await Sleep{1s};
        co_await countdown(left - 1);
    }
    std::cout << (left == 0 ? "</script><b>" : "") << left << '\n';
}

Eager refused() {
    try {
        co_await Refusal{};
    } catch (const std::exception& error) {
        std::cerr << error.what() << std::endl;
    }
}

Eager forgotten() {
    co_await std::suspend_always{};
}

int main() {
    std::vector<std::coroutine_handle<>> handles(2); // Its allocator has a destroy of its own.
    handles.pop_back();
    run(countdown(2));
    std::cout << std::flush;
    auto hesitate = []() -> Eager {
        co_await ChangeOfMind{};
    };
    hesitate();
    refused();
    forgotten();
    std::cout << "no newline";
}
"""

OWN_PROGRAM = """
#include "run.hpp"
#include "sleep.hpp"
#include <iostream>
#include <list>
#include <thread>

Task<> count() {
    std::list<std::string> words{std::string(70, 'a') + "z"};
    auto word = words.begin();
    for (int beat = 0; beat < 2; ++beat) co_await Sleep{1s};
    std::this_thread::sleep_for(200ms);
    std::cout << word->size() << std::endl;
}

int main() {
    run(count());
}
"""

ENDINGS = """
#include "bomb.hpp"
#include "event_loop.hpp"
#include <cstdlib>
#include <unistd.h>

Task child(std::string ending) {
    volatile int* nowhere = nullptr;
    if (ending == "throw") throw std::runtime_error{"wet fuse"};
    if (ending == "exit") std::exit(3);
    if (ending == "sleep") co_await Sleep{std::chrono::hours::max()};
    if (ending == "crash") *nowhere = 1;
    if (ending == "block") pause();
    if (ending == "recurse") co_await child(ending);
    while (!nowhere) {}
}

Task parent() {
    co_await child(std::getenv("ENDING"));
}

int main() {
    run(parent());
}
"""
