// A bomb, on Asio.
#pragma once

#include <asio.hpp>
#include <chrono>
#include <iostream>
#include <string>

inline asio::awaitable<void> do_ticking(int amount_of_ticks, std::string sound) {
    asio::steady_timer timer{co_await asio::this_coro::executor};
    for (int tick = 0; tick < amount_of_ticks; ++tick) {
        std::cout << sound << std::endl;
        timer.expires_after(std::chrono::seconds{1});
        co_await timer.async_wait(asio::deferred);
    }
}

inline asio::awaitable<void> bang_the_bomb(int amount_of_ticks, std::string sound) {
    co_await do_ticking(amount_of_ticks, sound);
    std::cout << "BOOM!" << std::endl;
}
