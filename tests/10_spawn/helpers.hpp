// What the cases and exercises of this and later steps are built from.
#pragma once

#include "running.hpp"

#include <optional>

namespace checks {

/// A future that can be destroyed early, with `reset`.
using Slot = std::optional<Future<>>;

/// Spawns `task` into `slot`, awaits `meanwhile`, and destroys the future on the way out.
inline Task<> owning(Slot* slot, Task<> task, Task<> meanwhile) {
    struct Owner {
        explicit Owner(Slot* kept) : slot{kept} {}
        Owner(const Owner&) = delete;
        Owner& operator=(const Owner&) = delete;
        ~Owner() { slot->reset(); }
        Slot* slot;
    } owner{slot};
    slot->emplace(spawn(std::move(task)));
    co_await std::move(meanwhile);
}

/// Awaits a future, and says how its task ended.
inline Task<> say_outcome(Future<>* future) {
    try {
        co_await *future;
        say("finished");
    } catch (const std::runtime_error& error) {
#ifdef SINCE_cancellation
        if (dynamic_cast<const CancelledError*>(&error)) {
            say("was cancelled");
            co_return;
        }
#endif
        say(std::string{"caught "} + error.what());
    }
}

/// Awaits `inner`. Says "NAME cleaned up" when its variables are destroyed.
inline Task<> guarded(std::string name, Task<> inner) {
    Farewell farewell{name + " cleaned up"};
    co_await std::move(inner);
}

/// Sleeps and says "NAME woke". Says "NAME cleaned up" when its variables are destroyed.
inline Task<> guarded_nap(std::chrono::seconds length, const char* name) {
    return guarded(name, nap(length, std::string{name} + " woke"));
}

} // namespace checks
