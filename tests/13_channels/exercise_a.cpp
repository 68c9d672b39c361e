// The exercise adds the name: merge_channels
#include "tasks.hpp"

namespace checks {

// Sends `value` after `first`, and closes the channel after `second` more.
Task<> feed(Channel<Parcel>* input, int value, std::chrono::seconds first,
            std::chrono::seconds second) {
    co_await Sleep{first};
    co_await input->send(Parcel{value});
    co_await Sleep{second};
    input->close();
}

Task<> drain(Channel<Parcel>* output) {
    while (true) {
        std::optional<Parcel> parcel = co_await output->receive();
        if (!parcel) {
            say("closed");
            co_return;
        }
        say_got(*parcel);
    }
}

TEST_CASE("values are passed on as they come, and the output closes with the last input") {
    Channel<Parcel> slow{1};
    Channel<Parcel> quick{1};
    Channel<Parcel> output{1};
    const char* held_up = "A quiet input held up the others. Does each have a task of its own?";
    Timeline timeline =
        timeline_of(list_of(merge_channels(list_of(&slow, &quick), output), drain(&output),
                            feed(&slow, 1, 3s, 1s), feed(&quick, 2, 1s, 1s)));
    check_that(timeline.size() < 2 || timeline[1].text != "closed",
               "The output may be closed only when every input is closed and empty.");
    check_timeline(timeline, {{1s, "got 2"}, {3s, "got 1"}, {4s, "closed"}},
                   {.late = held_up, .overtaken = held_up});
}

TEST_CASE("with no inputs the output is closed at once") {
    Channel<Parcel> output{1};
    check_timeline(timeline_of(list_of(merge_channels(std::vector<Channel<Parcel>*>{}, output),
                                       drain(&output))),
                   {{0s, "closed"}});
}

Task<> flood(Channel<Parcel>* input, int* sent) {
    for (; *sent < 100; ++*sent) {
        co_await input->send(Parcel{*sent});
    }
}

TEST_CASE("a full output holds up the senders of the inputs") {
    Channel<Parcel> input{1};
    Channel<Parcel> output{1};
    int sent = 0;
    Task<> both = gather(list_of(merge_channels(list_of(&input), output), flood(&input, &sent)));
    check_timeline(timeline_of(limited_to(1s, std::move(both))), {{1s, "timed out"}});
    check_that(sent <= 3, "Values piled up between the channels. Hold one for each input at most.");
}

TEST_CASE("any number of inputs can be merged") {
    Dice dice{seed()};
    Channel<Parcel> output{1};
    std::vector<std::unique_ptr<Channel<Parcel>>> owners;
    std::vector<Channel<Parcel>*> inputs;
    std::vector<Task<>> tasks = list_of(drain(&output));
    Timeline expected;
    std::chrono::seconds moment = 0s;
    for (int count = 3 + dice.roll(4); count > 0; --count) {
        int value = dice.roll(1000);
        moment += (1 + dice.roll(3)) * 1s;
        owners.push_back(std::make_unique<Channel<Parcel>>(1));
        inputs.insert(inputs.begin(), owners.back().get());
        tasks.push_back(feed(inputs.front(), value, moment, 0s));
        expected.push_back({moment, "got " + std::to_string(value)});
    }
    expected.push_back({moment, "closed"});
    tasks.push_back(merge_channels(inputs, output));
    check_timeline(timeline_of(std::move(tasks)), expected);
}

} // namespace checks
