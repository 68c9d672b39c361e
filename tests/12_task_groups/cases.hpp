// The idea of a group: one owner waits for many tasks, and hears of a failure at once.
#pragma once

#include "tasks.hpp"

namespace checks {

// The bodies here are plain functions, which return the task that is the rest of the body.
inline Task<> slow_and_quick_members(TaskGroup& group) {
    group.spawn(nap(3s, "slow member"));
    group.spawn(nap(1s, "quick member"));
    return nap(2s, "body");
}

inline Task<> slow_body(TaskGroup& group) {
    group.spawn(nap(1s, "member"));
    return nap(2s, "body");
}

TEST_CASE("with_group ends when its body and all its members have" * see("The group")) {
    const Causes causes{
        .late = "The members did not overlap.",
        .overtaken = "A line is missing. Does the group start every member, keep it until it "
                     "ends, and wait for the last one?",
        .other = "Is the task in with_group woken when the last member ends?"};
    check_timeline(timeline_of(parent_of(with_group(slow_and_quick_members), "group ended")),
                   {{1s, "quick member"}, {2s, "body"}, {3s, "slow member"}, {3s, "group ended"}},
                   causes);
    check_timeline(timeline_of(parent_of(with_group(slow_body), "group ended")),
                   {{1s, "member"}, {2s, "body"}, {2s, "group ended"}}, causes);
}

inline Task<> spawn_a_late_member(TaskGroup* group) {
    co_await Sleep{1s};
    group->spawn(parent_of(at_once(), "late member"));
    say("spawned");
}

inline Task<> member_that_spawns(TaskGroup& group) {
    group.spawn(spawn_a_late_member(&group));
    return at_once();
}

TEST_CASE("a member may spawn members, and the group waits for those too" * see("The group")) {
    check_timeline(timeline_of(parent_of(with_group(member_that_spawns), "group ended")),
                   {{1s, "spawned"}, {1s, "late member"}, {1s, "group ended"}},
                   {.tied = "A new member has to start after its spawner's turn, and with_group "
                            "has to wait for it."});
}

inline Task<> failing_member(TaskGroup& group) {
    group.spawn(fail_at(1s, "wet fuse"));
    group.spawn(guarded_nap(1s, "other member"));
    return at_once();
}

inline Task<> failing_member_and_sleeping_body(TaskGroup& group) {
    group.spawn(fail_at(1s, "wet fuse"));
    return guarded_nap(2s, "body");
}

inline Task<> failing_body(TaskGroup& group) {
    group.spawn(guarded_nap(2s, "member"));
    return fail_at(1s, "wet fuse");
}

TEST_CASE("a failure stops the other members at once, and with_group throws it" *
          see("When a member fails")) {
    const char* not_thrown = "with_group has to throw the exception of the member that failed.";
    check_timeline(timeline_of(catching(with_group(failing_member))),
                   {{1s, "other member cleaned up"}, {1s, "caught wet fuse"}},
                   {.other = "A member took a turn after the failure, or with_group was not woken. "
                             "The member that fails has to stop the others, in its own turn.",
                    .missing = not_thrown,
                    .tied = "The members have to be destroyed before with_group throws."});
}

TEST_CASE("the body is a member like the others" * see("When a member fails")) {
    const Causes causes{.other = "The body has to be spawned in the group. If with_group awaits it "
                                 "directly, a member's failure cannot stop it."};
    check_timeline(timeline_of(catching(with_group(failing_member_and_sleeping_body))),
                   {{1s, "body cleaned up"}, {1s, "caught wet fuse"}}, causes);
    check_timeline(timeline_of(catching(with_group(failing_body))),
                   {{1s, "member cleaned up"}, {1s, "caught wet fuse"}}, causes);
}

inline Task<> sleeping_member(TaskGroup& group) {
    group.spawn(guarded_nap(2s, "member"));
    return at_once();
}

TEST_CASE("stopping with_group stops its members" * see("The group")) {
    check_timeline(timeline_of(limited_to(1s, with_group(sleeping_member))),
                   {{1s, "member cleaned up"}, {1s, "timed out"}},
                   {.overtaken = "A member outlived its group. Does ~TaskGroup stop the members?"});
}

inline Task<> group_with_a_temporary_body() {
    return with_group([witness = Witness{}](TaskGroup& group) { return slow_body(group); });
}

TEST_CASE("with_group keeps its own copy of the body" * see("What a member may use")) {
    Task<> task = group_with_a_temporary_body();
    check_that(Witness::alive > 0,
               "The lambda was destroyed before the group had started, so with_group is left with "
               "a dangling reference. Take the body by value, and not as a reference or a Body&&.");
    check_timeline(timeline_of(std::move(task)), {{1s, "member"}, {2s, "body"}});
}

inline Task<> say_gathered(std::vector<Task<Parcel>> tasks) {
    std::vector<Parcel> parcels = co_await gather(std::move(tasks));
    for (const Parcel& parcel : parcels) {
        say_got(parcel);
    }
    say("gathered");
}

TEST_CASE("gather overlaps its tasks, and gives their values in order" * see("Gather")) {
    check_timeline(timeline_of(say_gathered(list_of(answer_after(2s, 1), answer_after(1s, 2)))),
                   {{2s, "got 1"}, {2s, "got 2"}, {2s, "gathered"}},
                   {.late = "Are all the tasks started before any is awaited?",
                    .tied = "The values have to be in the order of the tasks, and not in the order "
                            "in which the tasks finished."});
    check_timeline(timeline_of(say_gathered({})), {{0s, "gathered"}},
                   {.other = "With no tasks, gather has to end at once."});
}

TEST_CASE("gather also takes tasks that have no value" * see("Gather")) {
    Task<> both = gather(list_of(nap(2s, "slow"), nap(1s, "quick")));
    check_timeline(timeline_of(parent_of(std::move(both), "gathered")),
                   {{1s, "quick"}, {2s, "slow"}, {2s, "gathered"}},
                   {.overtaken = "Are all the tasks started before any is awaited?"});
}

TEST_CASE("gather throws the first failure at once" * see("Gather")) {
    std::vector<Task<Parcel>> tasks = list_of(answer_after(1h, 1), fail_to_answer(1s, "wet fuse"));
    check_timeline(timeline_of(catching(say_gathered(std::move(tasks)))), {{1s, "caught wet fuse"}},
                   {.late = "The failure had to wait for another task. Run the tasks in a group."});
}

} // namespace checks
