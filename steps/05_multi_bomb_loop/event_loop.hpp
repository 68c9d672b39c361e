#pragma once

#include "coroutine.hpp"

#include <algorithm>
#include <utility>
#include <vector>

/// The event loop: runs one task to its end.
inline void run(Task task) {
    while (EventLoopCommand* command = task.resume()) {
        block_for(command->delay());
    }
}

/// A suspended task, and how much longer it wants to sleep.
struct Sleeper {
    Duration timeout; ///< The time left until its next turn.
    Task task; ///< The outermost task of its chain.
};

/// Waits for the nearest timeout, then takes the tasks that are due out of `sleeping`, in order.
inline std::vector<Task> wait_for_active(std::vector<Sleeper>& sleeping) {
    Duration min_delay = std::ranges::min_element(sleeping, {}, &Sleeper::timeout)->timeout;
    block_for(min_delay);

    std::vector<Task> active;
    for (Sleeper& sleeper : sleeping) {
        sleeper.timeout -= min_delay;
        if (sleeper.timeout == 0s) {
            active.push_back(std::move(sleeper.task));
        }
    }
    std::erase_if(sleeping, [](const Sleeper& sleeper) { return sleeper.timeout == 0s; });
    return active;
}

/// The event loop for many tasks: runs them side by side until all have finished or one throws.
inline void run(std::vector<Task> tasks) {
    std::vector<Sleeper> sleeping;
    for (Task& task : tasks) {
        sleeping.push_back({0s, std::move(task)});
    }
    while (!sleeping.empty()) {
        for (Task& task : wait_for_active(sleeping)) {
            if (EventLoopCommand* command = task.resume()) {
                // To the back: of two tasks due at once, the first asleep is the first awake.
                sleeping.push_back({command->delay(), std::move(task)});
            }
        }
    }
}
