// An owner for tasks, which Asio does not have.
#pragma once

#include <asio.hpp>
#include <cstddef>
#include <exception>
#include <list>
#include <utility>

/// Keeps track of running tasks, so that they can be asked to stop and then waited for.
class Group {
public:
    explicit Group(const asio::any_io_executor& executor)
        : emptied_{executor, asio::steady_timer::time_point::max()} {}

    /// Starts a member. If it fails without being cancelled, the exception leaves `run`.
    void spawn(asio::awaitable<void> task) {
        auto member = members_.emplace(members_.end());
        auto on_end = [this, member](const std::exception_ptr& error) { retire(member, error); };
        asio::co_spawn(emptied_.get_executor(), std::move(task),
                       asio::bind_cancellation_slot(member->signal.slot(), on_end));
    }

    /// Asks every member to stop. They are still running when this returns.
    void cancel() {
        for (Member& member : members_) {
            member.cancelled = true;
            member.signal.emit(asio::cancellation_type::terminal);
        }
    }

    /// Waits until the last member has ended.
    asio::awaitable<void> join() {
        while (!members_.empty()) {
            co_await emptied_.async_wait(asio::as_tuple); // Its only ending is an error code.
        }
    }

    std::size_t size() const { return members_.size(); }

private:
    struct Member {
        asio::cancellation_signal signal;
        bool cancelled = false;
    };

    void retire(std::list<Member>::iterator member, const std::exception_ptr& error) {
        bool failed = error && !member->cancelled;
        members_.erase(member);
        if (members_.empty()) {
            emptied_.cancel();
        }
        if (failed) {
            std::rethrow_exception(error);
        }
    }

    asio::steady_timer emptied_; // Never expires. Cancelling it is the nearest thing to an Event.
    std::list<Member> members_;
};

/// Awaits `body`, which spawns members of `group`. However that ends, no member outlives this task.
inline asio::awaitable<void> owning(Group* group, asio::awaitable<void> body) {
    std::exception_ptr error;
    try {
        co_await std::move(body);
    } catch (...) {
        error = std::current_exception(); // A catch block may not co_await.
    }
    group->cancel();
    co_await asio::this_coro::throw_if_cancelled(false); // Or a cancelled task could not wait.
    co_await group->join();
    co_await asio::this_coro::throw_if_cancelled(true);
    if (error) {
        std::rethrow_exception(error);
    }
}
