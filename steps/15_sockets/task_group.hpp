#pragma once

#include "coroutine.hpp"
#include "event.hpp"
#include "failure.hpp"
#include "runner.hpp"
#include "turn.hpp"

#include <list>
#include <memory>
#include <utility>

/// Owns any number of running tasks, its members. `with_group` makes one.
class TaskGroup {
public:
    /// Stops the members that are left, the newest first, as variables are destroyed.
    ~TaskGroup() {
        ended_.set();
        for (const std::shared_ptr<Runner>& member : members_) {
            member->stop();
        }
    }

    /// Starts a member, which gets its first turn after the caller's. Once the group has ended,
    /// the task is destroyed unstarted.
    void spawn(Task<> task) {
        if (!ended_.is_set()) {
            members_.push_front(std::make_shared<Runner>());
            Runner::start(members_.front(), run_member(std::move(task), members_.begin()), owner_);
        }
    }

private:
    template <class Body>
    friend Task<> with_group(Body body);

    using Members = std::list<std::shared_ptr<Runner>>;

    TaskGroup() = default;

    Task<> run_member(Task<> task, Members::iterator member) {
        try {
            co_await task;
            retire(member);
        } catch (...) {
            failure_.unhandled_exception();
            cancel_all();
        }
    }

    void retire(Members::iterator member) {
        (*member)->stop_after_turn(); // Not now: this is running in the member's own frame.
        members_.erase(member);
        if (members_.empty()) {
            ended_.set();
        }
    }

    void cancel_all() {
        ended_.set();
        for (const std::shared_ptr<Runner>& member : members_) {
            member->stop_after_turn();
        }
    }

    std::weak_ptr<Runner> owner_ = Turn::runner(); // Of the task that made the group.
    Failure failure_;
    Event ended_;
    Members members_; // The newest first.
};

/// Runs `body(group)` and all that is spawned in the group. Ends when the last of them has ended,
/// or stops them all and throws when the first has failed.
template <class Body>
Task<> with_group(Body body) {
    TaskGroup group;
    group.spawn(body(group));
    co_await group.ended_;
    group.failure_.rethrow();
}
