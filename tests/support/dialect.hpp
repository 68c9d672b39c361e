// Lets one test case serve many steps, by hiding the few names that change between them.
#pragma once

#include "step.hpp"
#include "testing.hpp"

#include <concepts>
#include <utility>
#include <vector>

namespace checks {

#if STEP == 1
using Coroutine = Generator;
#define PAUSE co_yield "pause"
#elif STEP == 2
using Coroutine = Task;
#define PAUSE co_await std::suspend_always()
#else
#if STEP <= 5
using Coroutine = Task;
#else
using Coroutine = Task<>;
#endif
#define PAUSE co_await Sleep(0s)
#endif

/// A vector of things that cannot be copied, and so cannot stand in a braced list.
template <class First, class... Rest>
std::vector<First> list_of(First first, Rest... rest) {
    std::vector<First> list;
    list.push_back(std::move(first));
    (list.push_back(std::move(rest)), ...);
    return list;
}

#if STEP == 1 || STEP >= 5
/// Runs coroutines side by side.
inline void run_together(std::vector<Coroutine> coroutines) {
#if STEP == 1
    scheduler(std::move(coroutines));
#elif STEP <= 6
    run(std::move(coroutines));
#else
    run(gather(std::move(coroutines)));
#endif
}

/// Runs coroutines side by side, and gives what they print.
inline Timeline timeline_of(std::vector<Coroutine> coroutines) {
    return record([&] { run_together(std::move(coroutines)); });
}
#endif

/// Runs one coroutine to its end, through the loop for one task if the step has that.
void run_alone(std::same_as<Coroutine> auto coroutine) {
    if constexpr (requires { run(std::move(coroutine)); }) {
        run(std::move(coroutine));
    } else {
        run_together(list_of(std::move(coroutine)));
    }
}

/// Runs one coroutine to its end, and gives what it prints.
inline Timeline timeline_of(Coroutine coroutine) {
    return record([&] { run_alone(std::move(coroutine)); });
}

/// Runs the step's main.cpp, and gives what it prints.
inline Timeline run_step(std::optional<int> input = std::nullopt) {
    return record_program({.command = {STEP_CHECKS "/program"}, .input = input});
}

} // namespace checks
