#include "check.hpp"

#include "cases.hpp"
#include "copy.hpp"
#include "diagnosis.hpp"
#include "paths.hpp"
#include "seed.hpp"
#include "step_judge.hpp"
#include "strays.hpp"
#include "text.hpp"

#include <ostream>

namespace checks {
namespace {

// Gives the number of cases, which have all passed.
std::size_t judge_exercise(const Step& step, char letter, Building building, std::ostream& out) {
    const std::string name = std::string{"exercise_"} + letter;
    const bool draws = contains(read_file(step.tests() + "/" + name + ".cpp"), "seed()");
    const std::string drawn =
        draws ? "Inputs were drawn from seed " + std::to_string(seed()) +
                    ". To draw the same again: export SEED=" + std::to_string(seed()) + "\n"
              : "";
    Programs programs{step, building};
    for (const std::string& program : programs.of_stage(name)) {
        if (std::optional<std::string> log = programs.build(program)) {
            throw Failure{explain_build(*log, step,
                                        "Exercise " + step.number() + letter + ". " +
                                            statement_of(step, letter) + "\n")};
        }
    }
    Cases cases = list_cases(step, name);
    run_cases(step, cases, [&](const Result& result) {
        if (!result.passed()) {
            throw Failure{result.explanation(step) + drawn + "If check-" + step.number() +
                          " fails too, fix that first.\n"};
        }
        out << "\nok: " << result.test.name << "\n" << result.timelines();
    });
    out << "\n" << drawn;
    return cases.size();
}

} // namespace

Check::Check(const std::string& target) : target{target} {
    std::optional<Step> found = find_step(search(target, "-([0-9]+)").value_or(""));
    if (!found) {
        throw std::invalid_argument{"there is no check called " + target};
    }
    step = *found;
    if (target.starts_with("exercise")) {
        exercise = target.back();
    }
}

std::vector<Check> checks_of(const Step& step) {
    std::vector<Check> checks{Check{"check-" + step.number()}};
    for (char letter = 'a'; !statement_of(step, letter).empty(); ++letter) {
        checks.emplace_back("exercise-" + step.number() + letter);
    }
    return checks;
}

std::optional<std::string> reason_to_skip(const Check& check) {
    const Step& step = check.step;
    if (check.exercise) {
        bool started =
            exercise_started(step, *check.exercise) && !(step.has_copy() && is_unchanged(step));
        return started ? std::nullopt : std::optional{not_started};
    }
    if (step.has_copy()) {
        return is_unchanged(step) ? std::optional{unchanged} : std::nullopt;
    }
    // The student may be working in steps/ itself.
    for (const Check& other : checks_of(step)) {
        if (other.exercise && exercise_started(step, *other.exercise)) {
            return std::nullopt;
        }
    }
    return not_started;
}

bool judge(const Check& check, Building building, std::ostream& out) {
    hold_lock(COURSE_BUILD "/checks/lock"); // Another check may be rebuilding the same programs.
    out << "Checking " << shown(check.step.judged())
        << (HAVE_SANITIZERS ? "" : " (with no sanitizers, so memory errors may go unseen)") << "\n"
        << describe_misplaced_copies(check.step) << std::flush;
    try {
        if (std::optional<std::string> verdict = explain_lack_of_room(check.step)) {
            throw Failure{*verdict};
        }
        if (std::string fault = fault_in_files(check.step); !fault.empty()) {
            throw Failure{"FAILED: the files do not make a program.\n" + wrapped(fault)};
        }
        std::size_t count = check.exercise
                                ? judge_exercise(check.step, *check.exercise, building, out)
                                : judge_step(check.step, building);
        out << "PASSED: " << check.target << ", " << counted(count) << std::endl;
        return true;
    } catch (const Failure& failure) {
        out << "\n" << failure.verdict << std::flush;
        return false;
    } catch (const std::exception& error) {
        out << "\nFAILED: " << wrapped(error.what()) << std::flush;
        return false;
    }
}

} // namespace checks
