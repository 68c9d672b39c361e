// Tasks whose value is awkward to keep. That is a corner here, and a helper in later steps.
#pragma once

#include "running.hpp"

#include <memory>

namespace checks {

/// A value that can only be moved, has no default constructor and cannot be assigned.
struct Parcel {
    explicit Parcel(int value) : content{std::make_unique<int>(value)} {}
    Parcel(Parcel&&) = default;
    Parcel& operator=(Parcel&&) = delete;

    std::unique_ptr<int> content;
};

inline Task<Parcel> answer_after(std::chrono::seconds length, int value, Witness /*witness*/ = {}) {
    co_await Sleep{length};
    co_return Parcel{value};
}

inline Task<Parcel> fail_to_answer(std::chrono::seconds length, std::string message) {
    co_await Sleep{length};
    throw std::runtime_error{message};
}

inline void say_got(const Parcel& parcel) {
    say(parcel.content ? "got " + std::to_string(*parcel.content) : "got an empty parcel");
}

inline Task<> say_result(Task<Parcel> task) {
    Parcel parcel = co_await std::move(task);
    say_got(parcel);
}

} // namespace checks
