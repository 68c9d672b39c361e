#include "bomb.hpp"
#include "future.hpp"
#include "input.hpp"
#include "run.hpp"
#include "words.hpp"

#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <system_error>
#include <unistd.h>

/// The bombs of the game, by their sound.
using Bombs = std::map<std::string, Future<>>;

/// Answers one typed word.
void defuse(Bombs& bombs, const std::string& word) {
    auto bomb = bombs.find(word);
    if (bomb == bombs.end()) {
        std::cerr << "No bomb sounds like that. Try click, chick or tick." << std::endl;
    } else if (bomb->second.done()) {
        std::cerr << "That bomb is not ticking any more." << std::endl;
    } else {
        bomb->second.cancel();
        std::cout << word << " defused" << std::endl;
    }
}

/// Answers the player until the input ends.
Task<> listen_to_player(Bombs& bombs) {
    LineReader input{STDIN_FILENO};
    while (true) {
        try {
            std::optional<std::string> line = co_await input.next();
            if (!line) {
                co_return;
            }
            for (const std::string& word : words_of(*line)) {
                defuse(bombs, word);
            }
        } catch (const LineTooLongError& error) {
            std::cerr << error.what() << std::endl;
        } catch (const std::system_error& error) {
            std::cerr << "Standard input has failed: " << error.what() << std::endl;
            co_return;
        }
    }
}

/// The program proper. `main` itself may not be a coroutine.
Task<> async_main() {
    std::cerr << "Type a bomb's sound and press Enter to defuse it." << std::endl;
    Bombs bombs;
    bombs.emplace("click", spawn(bang_the_bomb(9, "click")));
    bombs.emplace("chick", spawn(bang_the_bomb(5, "chick")));
    bombs.emplace("tick", spawn(bang_the_bomb(3)));
    Future<> player = spawn(listen_to_player(bombs)); // Stopped when this function returns.

    for (const auto& entry : bombs) {
        try {
            co_await entry.second;
        } catch (const CancelledError&) {
            // Defused, which is no failure.
        }
    }
}

int main() {
    run(async_main());
}
