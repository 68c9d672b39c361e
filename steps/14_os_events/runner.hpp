#pragma once

#include "coroutine.hpp"
#include "event.hpp"
#include "event_loop.hpp"
#include "intrusive_list.hpp"
#include "turn.hpp"
#include "waiter.hpp"

#include <memory>
#include <optional>
#include <utility>

/// Holds a task that has no parent and runs beside the others, until it is told to stop it.
class Runner : public Link {
public:
    class Registry;

    /// Gives `runner` a task, and puts that in the ready queue for its first turn. The task may
    /// use the variables of the task in `spawner`, so that one is not destroyed during its turns.
    static void start(const std::shared_ptr<Runner>& runner, Task<> task,
                      std::weak_ptr<Runner> spawner);

    /// Destroys the task: now if that is safe, and otherwise once this turn is over.
    void stop() {
        if (task_ && is_in_use()) {
            stop_after_turn();
            put_spawners_behind();
        } else {
            destroy_task();
        }
    }

    /// Destroys the task once this turn is over. The task gets no further turn.
    void stop_after_turn();

    /// Whether the task was told to stop.
    bool is_stopped() const { return is_stopped_; }

    Event ended; ///< Set when the task is destroyed, finished or not.

private:
    // Whether the running task is ours, or was spawned by ours, directly or through others.
    bool is_in_use() const {
        std::shared_ptr<Runner> running = Turn::runner().lock();
        while (running && running.get() != this) {
            running = running->spawner_.lock();
        }
        return running != nullptr;
    }

    // Our destructors may use our spawners' variables, so a stopped spawner has to come after us.
    void put_spawners_behind();

    void destroy_task() {
        std::shared_ptr<Runner> kept = std::move(self_); // Destroying the task may drop our owner.
        std::optional<Task<>> task = std::exchange(task_, std::nullopt); // Destroyed on return.
        is_stopped_ = true;
        leave();
        first_turn_.leave();
        spawner_.reset();
        ended.set();
    }

    static inline thread_local Registry* registry_ = nullptr;

    std::optional<Task<>> task_;
    Waiter first_turn_;
    std::weak_ptr<Runner> spawner_;
    std::shared_ptr<Runner> self_; // Keeps us alive while we have a task, even with no owner.
    bool is_stopped_ = false;
};

/// All the runners that have a task. `run` makes one registry, beside its loop.
class Runner::Registry {
public:
    Registry() { registry_ = this; }
    Registry(const Registry&) = delete;
    Registry& operator=(const Registry&) = delete;

    /// Stops the tasks that are left, the newest first.
    ~Registry() {
        destroy_stopped();
        while (!running_.empty()) {
            running_.back().stop_after_turn();
            destroy_stopped();
        }
        registry_ = nullptr;
    }

    /// Destroys the tasks that were to stop after the turn. Call it between turns.
    void destroy_stopped() {
        while (!stopped_.empty()) {
            Runner& runner = stopped_.front();
            Turn turn{runner.spawner_}; // The task's destructors may use its spawner's variables.
            runner.destroy_task();
        }
    }

private:
    friend Runner;

    IntrusiveList<Runner> running_;
    IntrusiveList<Runner> stopped_;
};

inline void Runner::start(const std::shared_ptr<Runner>& runner, Task<> task,
                          std::weak_ptr<Runner> spawner) {
    runner->first_turn_.coroutine = task.handle();
    runner->first_turn_.runner = runner;
    EventLoop::current().wake(runner->first_turn_);
    runner->task_.emplace(std::move(task));
    runner->spawner_ = std::move(spawner);
    runner->self_ = runner;
    registry_->running_.push_back(*runner);
}

inline void Runner::stop_after_turn() {
    if (!is_stopped_) {
        is_stopped_ = true;
        registry_->stopped_.push_back(*this);
    }
}

inline void Runner::put_spawners_behind() {
    for (auto above = spawner_.lock(); above; above = above->spawner_.lock()) {
        if (above->is_stopped_) {
            registry_->stopped_.push_back(*above);
        }
    }
}
