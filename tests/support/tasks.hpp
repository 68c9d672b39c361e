// Small coroutines that the cases and exercises of many steps are built from.
#pragma once

#include "dialect.hpp"

#include <memory>

namespace checks {

inline Coroutine fail_on_second_turn(Witness /*witness*/ = {}) {
    PAUSE;
    throw std::runtime_error{"wet fuse"};
}

#if STEP >= 3
template <class Length>
Coroutine nap(Length length, std::string last_words, Witness /*witness*/ = {}) {
    co_await Sleep{length};
    say(last_words);
}
#endif

#if STEP >= 4
inline Coroutine parent_of(Coroutine child, std::string last_words, Witness /*witness*/ = {}) {
    co_await child;
    say(last_words);
}

inline Coroutine catching(Coroutine child) {
    try {
        co_await child;
    } catch (const std::runtime_error& error) {
        say(std::string{"caught "} + error.what());
    }
}

inline Coroutine at_once(Witness /*witness*/ = {}) {
    co_return;
}

inline Coroutine descend(int depth, std::chrono::seconds length, Witness /*witness*/ = {}) {
    if (depth == 0) {
        co_await nap(length, "bottom");
    } else {
        co_await descend(depth - 1, length);
    }
}
#endif

#if STEP >= 5
inline Coroutine fail_at(std::chrono::seconds moment, std::string message) {
    co_await Sleep{moment};
    throw std::runtime_error{message};
}

inline const Timeline three_bombs{{0s, "click"}, {0s, "chick"}, {0s, "tick"},  {1s, "click"},
                                  {1s, "chick"}, {1s, "tick"},  {2s, "click"}, {2s, "chick"},
                                  {2s, "tick"},  {3s, "click"}, {3s, "chick"}, {3s, "BOOM!"},
                                  {4s, "click"}, {4s, "chick"}, {5s, "click"}, {5s, "BOOM!"},
                                  {6s, "click"}, {7s, "click"}, {8s, "click"}, {9s, "BOOM!"}};
#endif

#if STEP >= 6
inline Task<int> answer_after(std::chrono::seconds length, int value, Witness /*witness*/ = {}) {
    co_await Sleep{length};
    co_return value;
}

inline Task<int> fail_to_answer(std::chrono::seconds moment, std::string message) {
    co_await fail_at(moment, message);
    co_return 0;
}

template <class T>
Task<> say_result(Task<T> task) {
    T value = co_await task;
    say("got " + std::to_string(value));
}
#endif

#if STEP >= 9
inline Task<> write_at(std::chrono::milliseconds moment, Pipe* pipe, std::string text) {
    co_await Sleep{moment};
    pipe->write(text);
}
#endif

} // namespace checks
