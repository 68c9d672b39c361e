// Step 05's three bombs on Asio, for the end of lesson 10.
#include <utility> // Asio 1.22 uses std::exchange and does not include this.

#include <asio.hpp>
#include <iostream>
#include <string>

asio::awaitable<void> do_ticking(int amount_of_ticks, std::string sound) {
    asio::steady_timer timer{co_await asio::this_coro::executor};
    for (int tick = 0; tick < amount_of_ticks; ++tick) {
        std::cout << sound << std::endl;
        timer.expires_after(std::chrono::seconds{1});
        co_await timer.async_wait(asio::use_awaitable);
    }
}

asio::awaitable<void> bang_the_bomb(int amount_of_ticks, std::string sound) {
    co_await do_ticking(amount_of_ticks, sound);
    std::cout << "BOOM!" << std::endl;
}

int main() {
    asio::io_context loop;
    // With asio::detached in this place, an exception would be swallowed.
    auto report = [](const std::exception_ptr& error) {
        if (error) {
            std::rethrow_exception(error);
        }
    };
    asio::co_spawn(loop, bang_the_bomb(9, "click"), report);
    asio::co_spawn(loop, bang_the_bomb(5, "chick"), report);
    asio::co_spawn(loop, bang_the_bomb(3, "tick"), report);
    loop.run();
}
