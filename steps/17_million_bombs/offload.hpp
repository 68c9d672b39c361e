#pragma once

#include "coroutine.hpp"
#include "event_loop.hpp"
#include "result.hpp"
#include "thread_pool.hpp"

#include <coroutine>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

/// The job of calling a function that returns a `T`.
template <class T, class Function>
struct Call : Job {
    Function function; ///< With its arguments bound to it.
    Result<T> result; ///< How the call ended.

    /// Takes the function over.
    explicit Call(Function bound) : function{std::move(bound)} {}

    void work() noexcept override {
        try {
            if constexpr (std::is_void_v<T>) {
                std::move(function)();
            } else {
                result.return_value(std::move(function)());
            }
        } catch (...) {
            result.unhandled_exception();
        }
    }
};

/// The awaiter "resume me when a worker has done this job".
class Finished : public std::suspend_always {
public:
    /// Shares the job.
    [[nodiscard]] explicit Finished(std::shared_ptr<Job> job) { waiter_.job = std::move(job); }

    /// Hands the coroutine to the loop. No worker ever sees it.
    void await_suspend(std::coroutine_handle<> coroutine) {
        waiter_.coroutine = coroutine;
        EventLoop::current().wake_when_finished(waiter_);
    }

private:
    JobWaiter waiter_;
};

/// Has the job done, and then takes the result that is in it.
template <class T>
Task<T> outcome_of(std::shared_ptr<Job> job, Result<T>* result) {
    co_await Finished{job};
    co_return result->take();
}

/// Calls `function(arguments...)` on another thread, and gives its value or throws its exception.
/// Like a std::thread it copies or moves both, since the call can outlast this task.
template <class Function, class... Arguments,
          class T = std::decay_t<std::invoke_result_t<Function, Arguments...>>>
Task<T> offload(Function function, Arguments... arguments) {
    static_assert(
        !requires { typename T::promise_type; },
        "offload takes an ordinary function. Calling a coroutine would run none of its body.");
    auto bound = std::bind_front(std::move(function), std::move(arguments)...);
    auto call = std::make_shared<Call<T, decltype(bound)>>(std::move(bound));
    return outcome_of(call, &call->result);
}
