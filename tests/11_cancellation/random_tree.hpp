// Tasks that sleep, spawn, time out, throw, cancel and destroy futures at random. Later steps add
// groups and a channel.
#pragma once

#include "tasks.hpp"

#include <algorithm>
#include <list>
#include <memory>

namespace checks {

class RandomTree {
public:
    /// Whether any task may destroy any future, its own and its owners' included.
    enum class Owners { are_kept, are_destroyed_from_inside };

    RandomTree(unsigned seed, Owners owners) : dice_{seed}, owners_{owners} {}

    /// Runs the tree, and says what went wrong if anything did.
    std::string play() {
        std::string errors = errors_of([&] {
            try {
                run(node("0", nullptr));
            } catch (const Mishap&) {
                ++heard_;
            }
        });
        for (const std::string& line : lines_of(errors)) {
            heard_ += contains(line, "random failure") ? 1 : 0;
        }
        require(Witness::alive == 0, "frames were left when run had ended.");
        require(heard_ == thrown_, "a failure was not caught or reported exactly once.");
#ifdef SINCE_channels
        run(drain());
        require(received_ == sent_,
                "the channel did not deliver what was sent, once and in order.");
#endif
        return problem_;
    }

private:
    // A node's path is its parent's and one more digit.
    struct Mishap : std::runtime_error {
        explicit Mishap(std::string where)
            : std::runtime_error{"random failure"}, path{std::move(where)} {}
        std::string path;
    };

    // A local of each node. A child writes to its parent's, so the sanitizer sees a wrong order.
    struct Scope {
        Scope(RandomTree* whole, Scope* above) : tree{whole}, parent{above} { count(+1); }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() {
            if (tree->dice_.roll(4) == 0) {
                tree->cancel_one();
            }
            tree->require(children == 0, "a task outlived its owner.");
            count(-1);
        }

        void count(int change) const {
            if (parent) {
                parent->children += change;
            }
        }

        RandomTree* tree;
        Scope* parent;
        int children = 0;
    };

    // A future that any node can reach, for as long as its owner keeps it.
    struct Spawned {
        Spawned(RandomTree* whole, const std::string& path, Scope* scope,
                const std::shared_ptr<int>& token)
            : tree{whole}, frame{token}, future{spawn(tree->node(path, scope, token))} {
            tree->spawned_.push_back(this);
        }
        Spawned(const Spawned&) = delete;
        Spawned& operator=(const Spawned&) = delete;
        ~Spawned() { std::erase(tree->spawned_, this); }

        RandomTree* tree;
        std::weak_ptr<int> frame; // Expires when the task's frame is destroyed.
        Slot future;
    };

    enum class Move {
        sleep,
        cancel,
        destroy,
        fail,
        send,
        receive,
        child,
        timeout,
        spawn,
        await,
        gather
    };

    void require(bool holds, const char* complaint) {
        if (!holds && problem_.empty()) {
            problem_ = complaint;
        }
    }

    Slot* any_future() {
        int count = static_cast<int>(spawned_.size());
        return count == 0 ? nullptr : &spawned_[dice_.roll(count)]->future;
    }

    void cancel_one() {
        if (Slot* future = any_future(); future && *future) {
            (*future)->cancel();
        }
    }

    void destroy_one() {
        if (Slot* future = any_future(); future && owners_ == Owners::are_destroyed_from_inside) {
            Slot doomed = std::exchange(*future, std::nullopt);
        }
    }

    Task<> node(std::string path, Scope* parent, std::shared_ptr<int> /*token*/ = {},
                Witness /*witness*/ = {}) {
        Scope scope{this, parent};
        std::list<Spawned> owned;
        for (int moves = dice_.roll(5) + 1; moves > 0; --moves) {
            std::string child = path + std::to_string(moves);
            try {
                co_await make_a_move(child, &scope, &owned);
            } catch (const Mishap& mishap) {
                require(mishap.path.starts_with(path), "a task caught a stranger's failure.");
                if (dice_.roll(5) == 0) {
                    throw;
                }
                ++heard_;
            } catch (const std::runtime_error&) { // Timed out or cancelled, as was to be expected.
                continue;
            }
        }
    }

    Task<> make_a_move(const std::string& path, Scope* scope, std::list<Spawned>* owned) {
        std::chrono::seconds length{dice_.roll(3)};
        Move last = path.size() < 6 ? Move::gather : Move::receive;
        switch (static_cast<Move>(dice_.roll(static_cast<int>(last) + 1))) {
        case Move::cancel:
            cancel_one();
            return at_once();
        case Move::destroy:
            destroy_one();
            destroy_one();
            return at_once();
        case Move::fail:
            return fail(path);
        case Move::child:
            return node(path, scope);
        case Move::timeout:
            return with_timeout(length, node(path, scope));
        case Move::spawn:
            owned->emplace_back(this, path, scope, std::make_shared<int>());
            return at_once();
        case Move::await:
            return await(&*owned->emplace_back(this, path, scope, std::make_shared<int>()).future);
#ifdef SINCE_task_groups
        case Move::gather:
            return gather(list_of(node(path, scope), node(path, scope)));
#endif
#ifdef SINCE_channels
        case Move::send:
            return with_timeout(length, send());
        case Move::receive:
            return with_timeout(length, receive());
#endif
        default:
            return sleep(length);
        }
    }

    Task<> fail(std::string path) {
        ++thrown_;
        throw Mishap{path};
        co_return;
    }

    static Task<> await(Future<>* future) { co_await *future; }

    // A sleep always ends in a new turn.
    Task<> sleep(std::chrono::seconds length) {
        co_await Sleep{length};
        for (Spawned* task : spawned_) {
            require((task->future && !task->future->done()) || task->frame.expired(),
                    "a stopped task was still there in a later turn.");
        }
    }

#ifdef SINCE_channels
    Task<> send() {
        int value = ++latest_value_;
        co_await channel_.send(Parcel{value});
        sent_.push_back(value);
    }

    Task<> receive() {
        std::optional<Parcel> parcel = co_await channel_.receive();
        received_.push_back(parcel ? *parcel->content : 0);
    }

    Task<> drain() {
        channel_.close();
        while (received_.empty() || received_.back() != 0) {
            co_await receive();
        }
        received_.pop_back();
    }

    Channel<Parcel> channel_{2};
    int latest_value_ = 0;
    std::vector<int> sent_;
    std::vector<int> received_;
#endif

    Dice dice_;
    Owners owners_;
    std::vector<Spawned*> spawned_;
    int thrown_ = 0;
    int heard_ = 0;
    std::string problem_;
};

} // namespace checks
