#pragma once

#include "channel.hpp"
#include "future.hpp"
#include "input.hpp"
#include "output.hpp"
#include "sleep.hpp"
#include "socket.hpp"
#include "task_group.hpp"
#include "timeout.hpp"
#include "words.hpp"

#include <cstddef>
#include <list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

/// All that the server keeps for one client.
class Session {
public:
    static constexpr std::size_t longest_request = 200; ///< In bytes.
    static constexpr int most_ticks = 3600; ///< Of one bomb.
    static constexpr std::size_t most_bombs = 10; ///< That tick at once.
    static constexpr Duration idle_limit = 60s; ///< With nothing to send, or no room to send it.

    /// Takes the connection over.
    explicit Session(Socket socket) : socket_{std::move(socket)} {}

    /// Serves the client until its input has ended and its bombs have finished. Throws if it is
    /// idle, has stopped reading or has disconnected.
    Task<> run() {
        return with_group([this](TaskGroup& group) {
            group.spawn(write_replies());
            return read_requests(group);
        });
    }

private:
    using Bombs = std::list<Future<>>;

    Task<> read_requests(TaskGroup& group) {
        LineReader input{socket_.descriptor(), longest_request};
        while (true) {
            std::optional<std::string> reply;
            try {
                std::optional<std::string> line = co_await input.next();
                if (!line) {
                    break;
                }
                reply = obey(words_of(*line), group);
            } catch (const LineTooLongError& error) {
                reply = error.what();
            }
            if (reply) {
                co_await replies_.send(*reply);
            }
        }
        input_ended_ = true;
        close_if_finished();
    }

    Task<> write_replies() {
        while (true) {
            std::optional<std::string> line = co_await with_timeout(idle_limit, replies_.receive());
            if (!line) {
                co_return;
            }
            co_await with_timeout(idle_limit, write_all(socket_.descriptor(), *line + '\n'));
        }
    }

    // Carries out one request, and returns the reply if there is one.
    std::optional<std::string> obey(const std::vector<std::string>& words, TaskGroup& group) {
        if (words.empty()) {
            return std::nullopt;
        }
        if (words.size() == 1 && words[0] == "defuse") {
            std::string reply = "defused " + std::to_string(bombs_ticking());
            for (Future<>& bomb : bombs_) {
                bomb.cancel();
            }
            return reply;
        }
        std::optional<int> ticks = number_in(words[0], 1, most_ticks);
        if (!ticks || words.size() != 2) {
            return "Type 1 to " + std::to_string(most_ticks) +
                   " ticks and a sound, as in '3 click', or 'defuse'.";
        }
        if (bombs_ticking() == most_bombs) {
            return "Only " + std::to_string(most_bombs) + " bombs may tick at once.";
        }
        group.spawn(watch(bombs_.insert(bombs_.end(), spawn(bang(*ticks, words[1])))));
        return std::nullopt;
    }

    std::size_t bombs_ticking() const {
        std::size_t count = 0;
        for (const Future<>& bomb : bombs_) {
            count += bomb.done() ? 0 : 1;
        }
        return count;
    }

    Task<> bang(int amount_of_ticks, std::string sound) {
        for (int tick = 0; tick < amount_of_ticks; ++tick) {
            co_await replies_.send(sound);
            co_await Sleep{1s};
        }
        co_await replies_.send("BOOM!");
    }

    // A future keeps its failure until it is awaited. This passes it on to the group at once.
    Task<> watch(Bombs::iterator bomb) {
        try {
            co_await *bomb;
        } catch (const CancelledError&) {
            // Defused, which is no failure.
        }
        bombs_.erase(bomb);
        close_if_finished();
    }

    // Closing the channel tells `write_replies` that it has seen the last line.
    void close_if_finished() {
        if (input_ended_ && bombs_.empty()) {
            replies_.close();
        }
    }

    Socket socket_;
    bool input_ended_ = false;
    Channel<std::string> replies_{16};
    Bombs bombs_; // Last, so the bombs are destroyed before the channel that they use.
};
