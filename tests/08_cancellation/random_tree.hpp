// Tasks that sleep, spawn, gather, time out, throw and cancel at random, even in destructors.
#pragma once

#include "tasks.hpp"

namespace checks {

class RandomTree {
public:
    explicit RandomTree(unsigned seed) : dice_{seed} {}

    /// Runs the tree, and says what went wrong if anything did.
    std::string play() {
        bool run_threw = false;
        try {
            run(node(4, nullptr));
        } catch (const std::runtime_error&) {
            run_threw = true;
        }
        if (Witness::alive != 0) {
            return std::to_string(Witness::alive) + " frames were left when run had ended.";
        }
        if (outlived_parent_) {
            return "a task was still there when the one that waited for it was cleaned up.";
        }
        return run_threw || thrown_ == caught_ ? "" : "an exception was swallowed.";
    }

private:
    struct Failure : std::runtime_error {
        Failure() : std::runtime_error{"random failure"} {}
    };

    // A local of each node. A child writes to its parent's, so the sanitizer sees a wrong order.
    class Scope {
    public:
        Scope(RandomTree& tree, Scope* parent) : tree_{tree}, parent_{parent} { count(+1); }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() {
            if (tree_.dice_.roll(4) == 0) {
                tree_.cancel_somebody();
            }
            tree_.outlived_parent_ |= children_ != 0;
            count(-1);
        }

    private:
        void count(int change) {
            if (parent_) {
                parent_->children_ += change;
            }
        }

        RandomTree& tree_;
        Scope* parent_;
        int children_ = 0;
    };

    void cancel_somebody() {
        if (!futures_.empty()) {
            futures_[dice_.roll(static_cast<int>(futures_.size()))].cancel();
        }
    }

    Task<> node(int depth, Scope* parent, Witness /*witness*/ = {}) {
        Scope scope{*this, parent};
        for (int actions = dice_.roll(4) + 1; actions > 0; --actions) {
            bool catches = dice_.roll(5) != 0;
            try {
                co_await action(depth, &scope);
            } catch (const Failure&) {
                if (!catches) {
                    throw;
                }
                ++caught_;
            } catch (const std::runtime_error&) { // NOLINT(bugprone-empty-catch): timed out or
                                                  // cancelled.
            }
        }
    }

    Task<> action(int depth, Scope* scope) {
        std::chrono::seconds length{dice_.roll(3)};
        int choice = dice_.roll(depth == 0 ? 4 : 10);
        if (choice <= 1) {
            co_await Sleep{length};
        } else if (choice == 2) {
            cancel_somebody();
        } else if (choice == 3) {
            ++thrown_;
            throw Failure{};
        } else if (choice == 4) {
            co_await node(depth - 1, scope);
        } else if (choice == 5) {
            co_await with_timeout(length, node(depth - 1, scope));
        } else if (choice <= 7) {
            std::vector<Task<>> members = list_of(node(depth - 1, scope), node(depth - 1, scope));
            co_await gather(std::move(members));
        } else {
            Future<> future = spawn(node(depth - 1, nullptr));
            futures_.push_back(future);
            if (choice == 8) {
                co_await future;
            }
        }
    }

    Dice dice_;
    std::vector<Future<>> futures_;
    int thrown_ = 0;
    int caught_ = 0;
    bool outlived_parent_ = false;
};

} // namespace checks
