// What the cases and exercises of this and later steps are built from.
#pragma once

#include "running.hpp"

namespace checks {

inline Coroutine fail_at(std::chrono::seconds moment, std::string message) {
    co_await Sleep{moment};
    throw std::runtime_error{message};
}

} // namespace checks
