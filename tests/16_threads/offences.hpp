// Code that has to be refused.
#pragma once

#include "running.hpp"

inline auto offload_a_coroutine(Task<> (*coroutine)()) {
#line 1 "offloaded_coroutine"
    return offload(coroutine);
}
