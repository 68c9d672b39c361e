// One client of the server of bombs, on Asio.
#pragma once

#include "asio_group.hpp"
#include "words.hpp"

#include <asio.hpp>
#include <asio/experimental/awaitable_operators.hpp>
#include <asio/experimental/channel.hpp>
#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

/// All that the server keeps for one client.
class Session {
public:
    static constexpr int most_ticks = 3600;
    static constexpr std::size_t most_bombs = 10;
    static constexpr std::size_t longest_line = 200;
    static constexpr std::chrono::seconds idle_limit{60};

    explicit Session(asio::ip::tcp::socket socket) : socket_{std::move(socket)} {}

    /// Reads requests and writes replies side by side, until both are done or one has failed.
    asio::awaitable<void> run() {
        using asio::experimental::awaitable_operators::operator&&;
        co_await (owning(&bombs_, read_requests()) && write_replies());
    }

private:
    asio::awaitable<void> read_requests() {
        std::string buffer;
        bool in_long_line = false;
        while (true) {
            auto [error, size] = co_await asio::async_read_until(
                socket_, asio::dynamic_buffer(buffer, longest_line + 1), '\n', asio::as_tuple);
            bool ended = error == asio::error::eof;
            bool too_long = error == asio::error::not_found;
            if (error && !ended && !too_long) {
                throw std::system_error{error};
            }
            std::string line = buffer.substr(0, error ? buffer.size() : size);
            buffer.erase(0, line.size());
            if (!std::exchange(in_long_line, too_long)) {
                co_await obey(std::move(line), too_long);
            }
            if (ended) {
                break;
            }
        }
        co_await bombs_.join();
        co_await send(""); // An empty line ends the replies.
    }

    asio::awaitable<void> write_replies() {
        while (true) {
            std::string line = co_await replies_.async_receive(asio::cancel_after(idle_limit));
            if (line.empty()) {
                co_return;
            }
            line += '\n';
            co_await asio::async_write(socket_, asio::buffer(line), asio::cancel_after(idle_limit));
        }
    }

    asio::awaitable<void> send(std::string line) {
        if (!replies_.try_send(std::error_code{}, line)) {
            co_await replies_.async_send(std::error_code{}, std::move(line));
        }
    }

    asio::awaitable<void> obey(std::string line, bool too_long) {
        std::vector<std::string> words = words_of(std::move(line));
        if (too_long) {
            co_await send("That line is over " + std::to_string(longest_line) + " bytes.");
        } else if (words.size() == 1 && words[0] == "defuse") {
            std::size_t count = bombs_.size();
            bombs_.cancel();
            co_await bombs_.join();
            co_await send("defused " + std::to_string(count));
        } else if (!words.empty()) {
            co_await light_bomb(std::move(words));
        }
    }

    asio::awaitable<void> light_bomb(std::vector<std::string> words) {
        std::optional<int> ticks = number_in(words[0], 1, most_ticks);
        if (!ticks || words.size() != 2) {
            co_await send("Type 1 to " + std::to_string(most_ticks) +
                          " ticks and a sound, as in '3 click', or 'defuse'.");
        } else if (bombs_.size() == most_bombs) {
            co_await send("Only " + std::to_string(most_bombs) + " bombs may tick at once.");
        } else {
            bombs_.spawn(bang(*ticks, words[1]));
        }
    }

    asio::awaitable<void> bang(int amount_of_ticks, std::string sound) {
        asio::steady_timer timer{socket_.get_executor()};
        for (int tick = 0; tick < amount_of_ticks; ++tick) {
            co_await send(sound);
            timer.expires_after(std::chrono::seconds{1});
            co_await timer.async_wait();
        }
        co_await send("BOOM!");
    }

    using Replies = asio::experimental::channel<void(std::error_code, std::string)>;

    asio::ip::tcp::socket socket_;
    Replies replies_{socket_.get_executor(), 16};
    Group bombs_{socket_.get_executor()};
};
