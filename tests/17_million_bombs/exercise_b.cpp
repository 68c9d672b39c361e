// The exercise adds the name: Breather
#include "memory.hpp"
#include "tasks.hpp"

namespace checks {

inline Task<> spell(char letter, int every, std::string* word) {
    Breather breather{every};
    for (int step = 0; step < 6; ++step) {
        *word += letter;
        co_await breather;
    }
}

TEST_CASE("a breather gives way at every nth await") {
    std::string word;
    run_together(list_of(spell('a', 3, &word), spell('b', 2, &word), spell('c', 1, &word)));
    check_that(word == "aaabbcaaabbcbbcccc",
               "With breathers of 3, 2 and 1, the steps should be aaabbcaaabbcbbcccc, and were " +
                   word + ". Does the count start again each time?");
}

inline Task<> breathe_three_times(int every, std::string* word) {
    Breather breather{every};
    for (int step = 0; step < 3 * every; ++step) {
        *word += 'a';
        co_await breather;
    }
}

TEST_CASE("any count works") {
    int every = 4 + Dice{seed()}.roll(20);
    std::string word;
    run_together(list_of(breathe_three_times(every, &word), spell('b', 1, &word)));
    std::string turn = std::string(static_cast<std::size_t>(every), 'a') + 'b';
    check_that(word == turn + turn + turn + "bbb", "With breathers of " + std::to_string(every) +
                                                       " and 1, the steps were " + word + ".");
}

inline Task<> compute_for_seconds() {
    Breather breather{2};
    for (int step = 0; step < 4; ++step) {
        block_for(1s);
        co_await breather;
        say("step");
    }
}

TEST_CASE("an overdue timer is served first") {
    check_timeline(timeline_of(list_of(nap(1s, "timer"), compute_for_seconds())),
                   {{1s, "step"}, {2s, "timer"}, {2s, "step"}, {3s, "step"}, {4s, "step"}},
                   {.tied = "A breather has to take the place that Sleep{0s} would."});
}

inline Task<> breathe_once(std::size_t* allocations) {
    Breather breather{2};
    std::size_t before = allocations_so_far();
    co_await breather;
    *allocations = allocations_so_far() - before;
}

TEST_CASE("awaiting a breather makes no frame") {
    std::size_t allocations = 0;
    run(breathe_once(&allocations));
    check_that(allocations == 0, "The await allocated. Write an awaiter, not a coroutine.");
}

TEST_CASE("a count below 1 is refused") {
    check_that(is_misuse([] { [[maybe_unused]] Breather never{0}; }),
               "Breather{0} has to throw a std::invalid_argument.");
}

} // namespace checks
