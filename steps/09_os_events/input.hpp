#pragma once

#include "readable.hpp"

#include <array>
#include <cctype>
#include <cerrno>
#include <string>
#include <unistd.h>

/// Hands each word that arrives on `descriptor` to `on_word`, in lower case, until input ends.
inline Task<> read_words(int descriptor, std::function<void(const std::string&)> on_word) {
    constexpr std::size_t longest_word = 32; // The rest of a longer one is dropped.
    std::string word;
    std::array<unsigned char, 512> bytes{};
    for (bool open = true; open;) {
        co_await Readable{descriptor};
        // One read for each wake-up: a second one could block, and std::getline could too.
        ssize_t count = read(descriptor, bytes.data(), bytes.size());
        if (count < 0 && (errno == EINTR || errno == EAGAIN)) {
            continue;
        }
        if (count <= 0) { // The end of input ends the last word, as a newline would.
            open = false;
            bytes[0] = '\n';
            count = 1;
        }
        for (unsigned char byte : std::span{bytes.data(), static_cast<std::size_t>(count)}) {
            if (!std::isspace(byte)) {
                if (word.size() < longest_word) {
                    word += static_cast<char>(std::tolower(byte));
                }
            } else if (!word.empty()) {
                on_word(std::exchange(word, {}));
            }
        }
    }
}
