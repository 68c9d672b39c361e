// The vocabulary of the test cases. It knows nothing of any step, so it is compiled only once.
#pragma once

#include "platform.hpp"
#include "process.hpp"
#include "refusals.hpp"
#include "reporter.hpp"
#include "seed.hpp"
#include "text.hpp"
#include "timeline.hpp"
#include "virtual_clock.hpp"

#include <doctest/doctest.h>

#include <stdexcept>
#include <string>
#include <string_view>

namespace checks {

using namespace std::chrono_literals;

/// Names the section that explains a case: `* see("Who gets resumed")` in the lesson of the case's
/// own step, or `* see("nested_bomb: Who gets resumed")` in another.
using see = doctest::description;

/// Adds a word to a case's doctest suite. A case may have several marks.
struct Mark {
    const char* word;

    void fill(doctest::TestCaseData& data) const; ///< Called by doctest.
};

/// Marks a case about main.cpp rather than the machinery. Only these may call run_step.
constexpr Mark of_the_program{program_suite};
/// Marks a case that needs the step's own clock.cpp.
constexpr Mark on_the_real_clock{real_clock_suite};
/// Marks a case of random inputs. It tells little about a cause, so it runs after the others.
constexpr Mark at_random{random_suite};
/// Marks a promise that a copy made from version 2.0 does not keep. CHANGELOG.md lists these.
constexpr Mark new_promise{new_promise_suite};

/// Refers to a lambda for the length of a call. It compiles far quicker than a std::function.
class Action {
public:
    template <class Lambda>
    Action(const Lambda& lambda) : lambda_{&lambda}, call_{call<Lambda>} {}

    void operator()() const { call_(lambda_); }

private:
    template <class Lambda>
    static void call(const void* lambda) {
        (*static_cast<const Lambda*>(lambda))();
    }

    const void* lambda_;
    void (*call_)(const void*);
};

/// A line of a timeline that is written out in a call. With no std::string to make and destroy, it
/// too compiles quicker than a Line.
struct WrittenLine {
    template <class Rep, class Period>
    WrittenLine(std::chrono::duration<Rep, Period> time, const char* text)
        : time{time}, text{text} {}
    WrittenLine(Time time, const std::string& text) : time{time}, text{text} {}
    WrittenLine(const Line& line) : time{line.time}, text{line.text} {}

    Time time;
    std::string_view text;
};

/// Prints a line, as a bomb does.
void say(const std::string& text);
void say(const char* text);

/// Runs `action` from virtual second zero and gives what it printed. An exception that comes out
/// of it ends the timeline with the line "error: " and its text, and a wait that would never end
/// with the line "(asleep for ever)".
Timeline record(Action action);

/// Runs a step's real main.cpp on the virtual clock and gives what it printed.
Timeline record_program(Launch launch);

/// Runs `action`, and gives what it wrote to std::cerr. A sanitizer's report does not go that way.
std::string errors_of(Action action);

/// Fails the case unless the two are equal.
void check_timeline(const Timeline& got, const Timeline& expected, const Causes& causes = {});
void check_timeline(const Timeline& got, std::initializer_list<WrittenLine> expected,
                    const Causes& causes = {});

/// The same for a whole program, whose output is shown in full if it differs.
void check_program(const Timeline& got, const Timeline& expected);

/// Fails the case with `complaint` unless `holds`.
void check_that(bool holds, const std::string& complaint);
void check_that(bool holds, const char* complaint);

/// Fails the case and ends the process, for when running any more destructors would crash it.
[[noreturn]] void give_up(const std::string& complaint);

/// Whether `action` throws a std::logic_error, which is how a step reports that it is misused.
bool is_misuse(Action action);

/// The real time and CPU time that `action` takes.
Cost cost_of(Action action);

/// Drops debug prints, which would take longer than a case that awaits a million times.
void mute_debug_prints();

/// The size of the long runs: 20,000, or the value of the variable MANY.
int many();

/// A small seeded generator, the same on every standard library.
class Dice {
public:
    explicit Dice(unsigned seed) : state_{seed} {}
    /// A number from 0 to `sides - 1`.
    int roll(int sides);

private:
    unsigned long long state_;
};

/// Counts its live copies. As a coroutine's parameter it lasts exactly as long as the frame.
struct Witness {
    static inline int alive = 0;

    Witness() { ++alive; }
    Witness(const Witness& /*other*/) { ++alive; }
    Witness& operator=(const Witness&) = default;
    ~Witness() { --alive; }
};

/// Prints its text when it is destroyed.
class Farewell {
public:
    explicit Farewell(std::string text);
    Farewell(const Farewell&) = delete;
    Farewell& operator=(const Farewell&) = delete;
    ~Farewell();

private:
    std::string text_;
};

} // namespace checks
