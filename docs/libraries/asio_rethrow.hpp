#pragma once

#include <exception>

/// A completion handler for `co_spawn`, by which a task's exception leaves `io_context::run`.
inline void rethrow(const std::exception_ptr& error) {
    if (error) {
        std::rethrow_exception(error);
    }
}
