// The exercise adds the name: AsyncGenerator
#include "tasks.hpp"

namespace checks {

using Parcels = AsyncGenerator<Parcel>;

Parcels parcels(int count, Task<> ending) {
    Farewell farewell{"generator cleaned up"};
    for (int number = 1; number <= count; ++number) {
        say("making " + std::to_string(number));
        co_await Sleep{2s};
        co_yield Parcel{number};
    }
    co_await ending;
}

Task<> ask(Parcels* generator) {
    std::optional<Parcel> parcel = co_await generator->next();
    say(parcel ? "got " + std::to_string(*parcel->content) : "got nothing");
}

TEST_CASE("a generator runs only while it is asked for a value, and others run while it waits") {
    Parcels generator = parcels(2, at_once());
    check_timeline(
        timeline_of(list_of(in_turn(ask(&generator), in_turn(nap(5s, "rested"), ask(&generator))),
                            nap(1s, "other"))),
        {{0s, "making 1"},
         {1s, "other"},
         {2s, "got 1"},
         {7s, "rested"},
         {7s, "making 2"},
         {9s, "got 2"}});
}

TEST_CASE("a generator that has ended gives nothing, however often it is asked") {
    Parcels generator = parcels(0, at_once());
    check_timeline(timeline_of(in_turn(ask(&generator), ask(&generator))),
                   {{0s, "generator cleaned up"}, {0s, "got nothing"}, {0s, "got nothing"}});
}

TEST_CASE("an exception of the body comes out of next") {
    Parcels generator = parcels(0, fail_at(1s, "wet fuse"));
    check_timeline(timeline_of(in_turn(catching(ask(&generator)), ask(&generator))),
                   {{1s, "generator cleaned up"}, {1s, "caught wet fuse"}, {1s, "got nothing"}},
                   {.overtaken = "The body's exception has to come out of next.",
                    .other = "The body's exception has to come out of next."});
}

TEST_CASE("stopping a task in next ends the generator") {
    Parcels generator = parcels(2, at_once());
    Timeline timeline = timeline_of(limited_to(1s, ask(&generator)));
    check_that(timeline.size() == 3, "The generator was not destroyed. At its next co_yield it "
                                     "would hand over to a frame that was destroyed.");
    check_timeline(timeline_of(ask(&generator)), {{0s, "got nothing"}});
}

AsyncGenerator<int> ones(int count, Witness /*witness*/ = {}) {
    for (int index = 0; index < count; ++index) {
        co_yield 1;
    }
}

Task<int> add_up(AsyncGenerator<int> numbers, int count) {
    int sum = 0;
    for (int index = 0; index < count; ++index) {
        std::optional<int> number = co_await numbers.next();
        sum += number.value_or(0);
    }
    co_return sum;
}

TEST_CASE("a generator gives many values in a row, and is destroyed unfinished") {
    mute_debug_prints();
    check_that(run(add_up(ones(many() + 1), many())) == many(), "Some values were lost.");
    check_that(Witness::alive == 0, "The generator's frame was never destroyed.");
}

} // namespace checks
