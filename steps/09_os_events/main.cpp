#include "bomb.hpp"
#include "future.hpp"
#include "input.hpp"

#include <iostream>

/// The bombs of the game, by their sound.
using Bombs = std::map<std::string, Future<>>;

/// Answers one typed word.
void defuse(const Bombs& bombs, const std::string& word) {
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

/// Waits until `bomb` has ended, one way or the other.
Task<> wait_out(Future<> bomb) {
    try {
        co_await bomb;
    } catch (const CancelledError&) {
        // Defused, which is no failure.
    }
}

/// The program proper. `main` itself may not be a coroutine.
Task<> async_main() {
    std::cerr << "Type a bomb's sound and press Enter to defuse it." << std::endl;
    Bombs bombs{{"click", spawn(bang_the_bomb(9, "click"))},
                {"chick", spawn(bang_the_bomb(5, "chick"))},
                {"tick", spawn(bang_the_bomb(3))}};
    auto on_word = [&bombs](const std::string& word) { defuse(bombs, word); };
    Future<> player = spawn(read_words(STDIN_FILENO, on_word));

    for (const auto& entry : bombs) {
        co_await wait_out(entry.second);
    }
    player.cancel(); // Or run would wait for input that may never end.
}

int main() {
    run(async_main());
}
