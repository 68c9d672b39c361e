#pragma once

#include "coroutine.hpp"

#include <string>

/// Works in steps. `name` is taken by value: a reference would dangle before the first step.
inline Generator task(std::string name, int steps) {
    for (int step = 1; step <= steps; ++step) {
        co_yield name + ": step " + std::to_string(step) + "/" + std::to_string(steps);
    }
}
