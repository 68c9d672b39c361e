// Code that a step has to refuse. Each `#line` gives one offence a file name of its own, and the
// test cases look for that name among the compiler's complaints.
#include "step.hpp"

#include <coroutine>

#if STEP == 1
using Coroutine = Generator;
#elif STEP <= 5
using Coroutine = Task;
#else
using Coroutine = Task<>;
#endif

Coroutine some_coroutine();

void discard() {
#line 1 "discarded_coroutine"
    some_coroutine();
#if STEP >= 3
#line 1 "discarded_sleep"
    Sleep{std::chrono::seconds{1}};
#endif
#if STEP >= 9
#line 1 "discarded_readable"
    Readable{0};
#endif
}

#if STEP >= 3
Coroutine await_a_stranger() {
#line 1 "foreign_awaitable"
    co_await std::suspend_always{};
}
#endif
