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
    ssize_t count = 0;
    do {
        co_await Readable{descriptor};
        // One read for each wake-up: a second one could block, and so could std::getline.
        count = read(descriptor, bytes.data(), bytes.size());
        for (unsigned char byte : std::span{bytes}.first(std::max<ssize_t>(count, 0))) {
            if (std::isspace(byte) && !word.empty()) {
                on_word(std::exchange(word, {}));
            } else if (!std::isspace(byte) && word.size() < longest_word) {
                word += static_cast<char>(std::tolower(byte));
            }
        }
    } while (count > 0 || (count < 0 && (errno == EINTR || errno == EAGAIN)));
    if (!word.empty()) { // The input ended without a newline.
        on_word(word);
    }
}
