#include "testing.hpp"

#include "real_clock_watch.hpp"

#include <cstdlib>
#include <iostream>
#include <list>
#include <sstream>
#include <utility>

namespace checks {
namespace {

// How the latest recording used the real clock. If it did, that explains any difference.
const char* real_clock_use = nullptr;

const char* use_of_real_clock(const Cost& cost) {
    // While the clock is virtual, nothing has a reason to take real time without using the CPU.
    bool may_have_rested = cost.rests > 0 || !rests_are_counted;
    if (may_have_rested && cost.wall > 400ms && cost.cpu * 10 < cost.wall) {
        return blocking_sleep;
    }
    if (real_clock_was_read) {
        return "The code read the real clock, which stands nearly still while the checks let "
               "virtual time pass. Read the time only through a function now() that is declared in "
               "clock.hpp and defined in clock.cpp, and returns std::chrono::steady_clock::now().";
    }
    return nullptr;
}

} // namespace

void Mark::fill(doctest::TestCaseData& data) const {
    static std::list<std::string> suites; // doctest keeps only a pointer.
    std::string earlier = data.m_test_suite;
    data.m_test_suite = suites.emplace_back(earlier.empty() ? word : earlier + ", " + word).c_str();
}

void say(const std::string& text) {
    std::cout << text << std::endl;
}

void say(const char* text) {
    say(std::string{text});
}

Timeline record(Action action) {
    std::string flushed;
    std::string all;
    {
        CapturedOutput output;
        virtual_clock = {.stamping = true};
        real_clock_was_read = false;
        Cost cost = cost_of([&] {
            try {
                action();
            } catch (const std::exception& error) {
                say(std::string{"error: "} + error.what());
            } catch (const AsleepForEver&) {
                say("(asleep for ever)");
            }
        });
        real_clock_use = use_of_real_clock(cost);
        virtual_clock.stamping = false;
        flushed = output.text();
        std::cout.flush();
        std::fflush(stdout);
        all = output.text();
    }
    check_that(flushed == all, "Some output was not flushed, so through a pipe it would arrive "
                               "late. End each line with std::endl, or call fflush.");
    return parse_timeline(all);
}

Timeline record_program(Launch launch) {
    set_environment("STAMP_TIME", "1");
    if (launch.input == closed_input) {
        // The thread that enforces this limit keeps opening a file, which would become descriptor
        // 0.
        const char* options = std::getenv("ASAN_OPTIONS");
        set_environment("ASAN_OPTIONS",
                        std::string{options ? options : ""} + ":hard_rss_limit_mb=0");
    }
    launch.limit = 4s;
    Outcome outcome = run_program(launch);
    if (!outcome.succeeded()) {
        end_like(outcome); // For the referee to explain.
    }
    return parse_timeline(outcome.output);
}

std::string errors_of(Action action) {
    struct Diversion {
        std::ostringstream text;
        std::streambuf* original = std::cerr.rdbuf(text.rdbuf());
        ~Diversion() { std::cerr.rdbuf(original); }
    } diversion;
    action();
    return diversion.text.str();
}

void check_timeline(const Timeline& got, const Timeline& expected, const Causes& causes) {
    check_that(got == expected, real_clock_use
                                    ? explain_difference(got, expected, {}) + real_clock_use
                                    : explain_difference(got, expected, causes));
    MESSAGE((got.empty() ? "    (no output, and none was due)\n" : to_text(got)));
}

void check_timeline(const Timeline& got, std::initializer_list<WrittenLine> expected,
                    const Causes& causes) {
    Timeline timeline;
    for (const WrittenLine& line : expected) {
        timeline.push_back({line.time, std::string{line.text}});
    }
    check_timeline(got, timeline, causes);
}

void check_program(const Timeline& got, const Timeline& expected) {
    check_that(got == expected,
               explain_difference(got, expected, {}) + "It printed:\n" + to_text(got));
}

void check_that(bool holds, const std::string& complaint) {
    if (!holds) {
        FAIL(complaint);
    }
    REQUIRE(holds); // Counts as an assertion: a case that makes none does not pass.
}

void check_that(bool holds, const char* complaint) {
    check_that(holds, std::string{complaint});
}

void give_up(const std::string& complaint) {
    FAIL_CHECK(complaint);
    std::_Exit(EXIT_FAILURE);
}

bool is_misuse(Action action) {
    try {
        action();
    } catch (const std::logic_error&) {
        return true;
    }
    return false;
}

Cost cost_of(Action action) {
    Cost before = cost_so_far();
    action();
    Cost after = cost_so_far();
    return {after.wall - before.wall, after.cpu - before.cpu, after.rests - before.rests};
}

void mute_debug_prints() {
    std::cerr.setstate(std::ios::badbit);
    std::clog.setstate(std::ios::badbit);
    std::setvbuf(stderr, nullptr, _IOFBF, BUFSIZ);
}

int many() {
    const char* text = std::getenv("MANY");
    return text ? std::stoi(text) : 20'000;
}

int Dice::roll(int sides) {
    state_ = (state_ * 6364136223846793005ULL) + 1442695040888963407ULL;
    return static_cast<int>((state_ >> 33U) % static_cast<unsigned>(sides));
}

Farewell::Farewell(std::string text) : text_{std::move(text)} {}

Farewell::~Farewell() {
    say(text_);
}

} // namespace checks
