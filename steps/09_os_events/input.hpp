#pragma once

#include "readable.hpp"

#include <cctype>
#include <cerrno>
#include <string>
#include <unistd.h>

/// Hands each word that arrives on `descriptor` to `on_word`, in lower case, until input ends.
inline Task<> read_words(int descriptor, std::function<void(const std::string&)> on_word) {
    constexpr std::size_t longest_word = 32; // The rest of a longer one is dropped.
    std::string word;
    std::string bytes(512, '\0');
    for (bool ended = false; !ended;) {
        co_await Readable{descriptor};
        // One read for each wake-up: a second one could block, and so could std::getline.
        ssize_t count = read(descriptor, bytes.data(), bytes.size());
        ended = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
        // The end of input finishes the last word, as a newline would.
        for (unsigned char byte : ended ? "\n" : bytes.substr(0, std::max<ssize_t>(count, 0))) {
            if (std::isspace(byte) && !word.empty()) {
                on_word(std::exchange(word, {}));
            } else if (!std::isspace(byte) && word.size() < longest_word) {
                word += static_cast<char>(std::tolower(byte));
            }
        }
    }
}
