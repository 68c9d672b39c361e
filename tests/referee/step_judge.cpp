#include "step_judge.hpp"

#include "cases.hpp"
#include "diagnosis.hpp"
#include "reporter.hpp"
#include "text.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

namespace checks {
namespace {

constexpr const char* corners_can_wait = "You can go on with the course now, or do the corners.";

std::string paragraph(const std::string& text) {
    return wrapped(text) + "\n";
}

// Removes the cases for which `is_wanted` holds from `cases`, and gives them.
Cases take(Cases& cases, const std::function<bool(const Case&)>& is_wanted) {
    Cases taken;
    std::ranges::copy_if(cases, std::back_inserter(taken), is_wanted);
    std::erase_if(cases, is_wanted);
    return taken;
}

Cases take(Cases& cases, const char* mark) {
    return take(cases, [&](const Case& test) { return test.is(mark); });
}

// Oldest step first. Random cases tell the least about a cause, so they come after all others.
Cases simplest_first(Cases cases) {
    std::ranges::sort(cases, {}, [](const Case& test) {
        return std::tuple{test.is(random_suite), test.home.id, test.position};
    });
    return cases;
}

class StepJudge {
public:
    StepJudge(const Step& step, Building building) : step_{step}, programs_{step, building} {}

    // Gives the number of cases, which have all passed.
    std::size_t judge() {
        Cases idea = own_cases();
        Cases corners = take(idea, [](const Case& test) { return test.is_corner; });
        Cases new_promises = take(idea, new_promise_suite);
        of_the_program_ = take(idea, program_suite);
        require(idea, "");
        need("program");
        judge_corners(corners);

        Cases inherited = inherited_cases();
        std::ranges::copy(take(inherited, new_promise_suite), std::back_inserter(new_promises));
        require_inherited(inherited);
        require(of_the_program_, paragraph("The coroutines and the loop pass. Only the program in "
                                           "main.cpp differs from the lesson's."));
        judge_new_promises(new_promises);
        return passed_;
    }

private:
    void need(const std::string& program, const std::string& preface = "") {
        if (std::optional<std::string> log = programs_.build(program)) {
            throw Failure{explain_build(*log, step_, preface)};
        }
    }

    Cases cases_in(const std::string& program, const std::string& preface = "") {
        need(program, preface);
        Cases cases = list_cases(step_, program);
        for (const Case& test : cases) {
            need(test.program);
        }
        return cases;
    }

    // A solution of the idea alone may lack names that the corners use.
    Cases own_cases() {
        programs_.build_ahead("own");
        corners_log_ = programs_.build("tests");
        if (corners_log_ && programs_.of_stage("idea").empty()) {
            throw Failure{explain_build(*corners_log_, step_)};
        }
        Cases cases = cases_in(corners_log_ ? "idea" : "tests");
        need("offences");
        return cases;
    }

    Cases inherited_cases() {
        programs_.build_ahead("inherited");
        Cases cases;
        for (const std::string& program : programs_.of_stage("inherited")) {
            if (program.starts_with("inherited")) {
                std::ranges::copy(cases_in(program, broke("an earlier step")),
                                  std::back_inserter(cases));
            }
        }
        return cases;
    }

    void run(const Cases& cases, const std::function<void(const Result&)>& on_failure) {
        run_cases(step_, simplest_first(cases), [&](const Result& result) {
            if (result.passed()) {
                ++passed_;
            } else {
                on_failure(result);
            }
        });
    }

    void require(const Cases& cases, const std::string& preface) {
        run(cases,
            [&](const Result& result) { throw Failure{preface + result.explanation(step_)}; });
    }

    // Whatever the corners do, "the idea works" is said only once main.cpp has passed too.
    void require_the_program() {
        require(of_the_program_, paragraph("The cases of the idea pass, but the program in "
                                           "main.cpp differs from the lesson's."));
    }

    void judge_corners(const Cases& corners) {
        if (corners_log_) {
            require_the_program();
            throw Failure{explain_build(
                *corners_log_, step_, paragraph("The idea works.") + paragraph(corners_can_wait),
                "the cases of the corners do not compile with your code yet")};
        }
        std::optional<Result> first_failure;
        std::size_t kept = corners.size();
        run(corners, [&](const Result& result) {
            --kept;
            if (result.test.is(new_promise_suite)) {
                unkept_promises_.push_back(result);
            } else if (!first_failure) {
                first_failure = result;
            }
        });
        if (kept < corners.size()) {
            score_ = paragraph("The idea works. Corners: " + std::to_string(kept) + " of " +
                               std::to_string(corners.size()) + ".");
        }
        if (first_failure) {
            require_the_program();
            throw Failure{score_ + paragraph(corners_can_wait) + first_failure->explanation(step_)};
        }
    }

    static std::string broke(const std::string& where) {
        return paragraph("Your change broke something that worked in " + where + ".");
    }

    // An inherited case points to its own lesson, but the fault is in this step's code.
    std::string with_this_lesson(const Result& result) const {
        std::string text = result.explanation(step_);
        return contains(text, step_.lesson())
                   ? text
                   : text + "For this step's change, see " + step_.lesson() + "\n";
    }

    void require_inherited(const Cases& cases) {
        run(cases, [&](const Result& result) {
            throw Failure{broke("step " + result.test.home.number()) + with_this_lesson(result)};
        });
    }

    void judge_new_promises(const Cases& cases) {
        run(cases, [&](const Result& result) { unkept_promises_.push_back(result); });
        if (!unkept_promises_.empty()) {
            throw Failure{
                score_ +
                paragraph("Everything passes but " + counted(unkept_promises_.size()) +
                          " of a promise that is new in 2.1. If your copy was made from 2.0, see "
                          "\"New promises\" in CHANGELOG.md") +
                with_this_lesson(unkept_promises_.front())};
        }
    }

    Step step_;
    Programs programs_;
    std::optional<std::string> corners_log_; // Why the step's own cases do not compile together.
    Cases of_the_program_;
    std::vector<Result> unkept_promises_;
    std::string score_; // Of the corners, unless they all pass.
    std::size_t passed_ = 0;
};

} // namespace

std::size_t judge_step(const Step& step, Building building) {
    return StepJudge{step, building}.judge();
}

} // namespace checks
