// The corners of a group: how it stops, and what it keeps.
#pragma once

#include "memory.hpp"
#include "tasks.hpp"

namespace checks {

inline Task<> three_members_then(Task<> last) {
    return gather(list_of(guarded_nap(1h, "oldest"), guarded_nap(1h, "middle"),
                          guarded_nap(1h, "newest"), std::move(last)));
}

TEST_CASE("members are destroyed from the newest to the oldest" * see("How a group stops")) {
    const Causes causes{.tied = "The newest member has to be destroyed first, as the newest "
                                "variable of a function is."};
    check_timeline(timeline_of(catching(three_members_then(fail_at(1s, "wet fuse")))),
                   {{1s, "newest cleaned up"},
                    {1s, "middle cleaned up"},
                    {1s, "oldest cleaned up"},
                    {1s, "caught wet fuse"}},
                   causes);
    check_timeline(timeline_of(limited_to(1s, three_members_then(at_once()))),
                   {{1s, "newest cleaned up"},
                    {1s, "middle cleaned up"},
                    {1s, "oldest cleaned up"},
                    {1s, "timed out"}},
                   causes);
}

inline Task<> spawn_when_destroyed(TaskGroup* group) {
    auto spawn_one = [group] { group->spawn(parent_of(at_once(), "started")); };
    co_await on_the_way_out(spawn_one, nap(1h, "woke"));
}

inline Task<> stubborn_member(TaskGroup& group) {
    group.spawn(spawn_when_destroyed(&group));
    return fail_at(2s, "wet fuse");
}

TEST_CASE("a group that is stopping starts nothing more" * see("How a group stops")) {
    const Causes causes{.other = "A destructor spawned a member while the group was stopping. That "
                                 "task has to be destroyed unstarted."};
    check_timeline(timeline_of(catching(with_group(stubborn_member))), {{2s, "caught wet fuse"}},
                   causes);
    check_timeline(timeline_of(cancel_after(1s, with_group(stubborn_member))), {{1s, "cancelled"}},
                   causes);
    check_that(Witness::alive == 0, "A task that was spawned too late was never destroyed.");
}

inline Task<> stop_a_group_that_has_failed() {
    Event failing;
    auto announce = [&] { failing.set(); }; // So we are woken before with_group is.
    Future<> group = spawn(gather(list_of(on_the_way_out(announce, fail_at(1s, "wet fuse")))));
    co_await failing;
}

TEST_CASE("a failure is reported if with_group is stopped before it can throw it" *
          see("How a group stops")) {
    std::string errors = errors_of([] { run(stop_a_group_that_has_failed()); });
    check_that(contains(errors, "wet fuse"), "The failure vanished with its group.");
}

inline Task<> destroy_the_groups_owner(Slot* owner) {
    Farewell farewell{"member cleaned up"};
    co_await Sleep{1s};
    owner->reset();
    say("still running");
}

inline Task<> own_a_group_with_a_destroyer() {
    Slot owner;
    Task<> group = gather(list_of(destroy_the_groups_owner(&owner), guarded_nap(1s, "other")));
    owner = spawn(guarded("owner", std::move(group)));
    co_await Sleep{2s};
}

TEST_CASE("a member may destroy the future that owns its group" * new_promise *
          see("A member that destroys its group")) {
    check_timeline(timeline_of(own_a_group_with_a_destroyer()),
                   {{1s, "still running"},
                    {1s, "member cleaned up"},
                    {1s, "other cleaned up"},
                    {1s, "owner cleaned up"}},
                   {.tied = "The group and its owner have to last until the member's turn is over. "
                            "Is the group's owner the spawner of every member?"});
}

inline Task<> keep_spawning(TaskGroup* group, int rounds) {
    for (int round = 0; round < rounds; ++round) {
        group->spawn(at_once());
        co_await Sleep{0s};
    }
}

inline void run_a_busy_group(int rounds) {
    run(with_group([=](TaskGroup& group) { return keep_spawning(&group, rounds); }));
}

TEST_CASE("memory stays flat in a group that runs for ever" * see("Members that finish")) {
    mute_debug_prints();
    check_that(memory_is_flat(run_a_busy_group),
               "Something is kept for each member that has finished.");
}

TEST_CASE("a member may finish while another task is resuming it by hand" *
          see("Members that finish")) {
    Stranger stranger;
    auto resume = [&] { stranger.handle.resume(); };
    check_timeline(timeline_of(gather(list_of(awaiting(&stranger, "resumed"), after(1s, resume)))),
                   {{1s, "resumed"}});
}

} // namespace checks
