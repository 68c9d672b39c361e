#include <coroutine>
#include <exception>
#include <iostream>

struct Paused {
    struct promise_type {
        Paused get_return_object() {
            return {std::coroutine_handle<promise_type>::from_promise(*this)};
        }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { std::terminate(); }
    };
    std::coroutine_handle<> handle;
};

Paused greet() {
    std::cout << "  greet: hello\n";
    co_await std::suspend_always{};
    std::cout << "  greet: goodbye\n";
}

int main() {
    Paused greeting = greet();
    while (!greeting.handle.done()) {
        std::cout << "main: resuming\n";
        greeting.handle.resume();
    }
    greeting.handle.destroy();
}
