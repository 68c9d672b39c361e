#pragma once

#include "coroutine.hpp"

/// The event loop: runs one task to its end.
inline void run(Task task) {
    while (task.resume()) {
        // The task is suspended, and the loop has the thread. It has no use for it yet.
    }
}
