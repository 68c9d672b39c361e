#include "cases.hpp"

#include "diagnosis.hpp"
#include "reporter.hpp"
#include "text.hpp"

#include <algorithm>
#include <filesystem>
#include <future>
#include <thread>

namespace checks {
namespace {

constexpr std::chrono::seconds time_limit{5};

// What a test program printed between this mark and the end mark.
std::string marked(const std::string& output, const std::string& mark) {
    std::size_t start = output.rfind(mark);
    std::string rest = start == output.npos ? "" : output.substr(start + mark.size());
    return rest.substr(0, rest.find(end_mark));
}

Outcome run_doctest(const Step& step, const std::string& program, std::vector<std::string> words) {
    words.insert(words.begin(), {step.built() + "/" + program, "-r=referee", "-ob=file"});
    return run_program({words, time_limit});
}

Result run_case(const Step& step, const Case& test) {
    std::string position = std::to_string(test.position);
    return {test, run_doctest(step, test.program, {"--first=" + position, "--last=" + position})};
}

} // namespace

bool Case::is(const char* mark) const {
    return contains(marks, mark);
}

bool Result::passed() const {
    return outcome.succeeded() && contains(outcome.output, passed_mark);
}

std::string Result::timelines() const {
    return marked(outcome.output, passed_mark);
}

std::string Result::explanation(const Step& step) const {
    std::string text = "FAILED: " + test.name + "\n";
    text += wrapped(contains(outcome.errors, failed_mark) ? marked(outcome.errors, failed_mark)
                                                          : explain_ending(outcome, step));
    return contains(text, test.where_to_read) ? text : text + test.where_to_read;
}

std::string counted(std::size_t cases) {
    return std::to_string(cases) + (cases == 1 ? " case" : " cases");
}

Cases list_cases(const Step& step, const std::string& program) {
    Outcome outcome = run_doctest(step, program, {"-ltc"});
    if (!outcome.succeeded()) {
        throw Failure{"FAILED: the test program could not start.\n" +
                      wrapped(explain_ending(outcome, step))};
    }
    // A constructor of the student's may print before the list, and a destructor after it.
    std::vector<std::string> lines = lines_of(marked(outcome.output, cases_mark));
    Cases cases;
    for (std::size_t line = 0; line + 3 < lines.size(); line += 4) {
        std::filesystem::path file{lines[line + 2]};
        Step home = find_step(file.parent_path().filename().string()).value_or(step);
        const std::string& section = lines[line + 3];
        cases.push_back(
            {.program = contains(lines[line], real_clock_suite) ? "real_clock_" + program : program,
             .position = cases.size() + 1,
             .name = lines[line + 1],
             .marks = lines[line],
             .home = home,
             .is_corner = contains(file.filename().string(), "corners"),
             .where_to_read = where_to_read(section.empty() ? home.name() : section, home)});
    }
    if (cases.empty()) {
        throw Failure{"FAILED: the test program has no cases to run.\n"};
    }
    return cases;
}

void run_cases(const Step& step, const Cases& cases,
               const std::function<void(const Result&)>& judge) {
    std::size_t at_a_time = std::clamp(std::thread::hardware_concurrency() + 1, 2U, 6U);
    // Destroying a future waits for its case, which may take seconds. That is left until after the
    // verdict, when the process ends.
    static std::vector<std::future<Result>> results;
    results.clear();
    for (std::size_t index = 0; index < cases.size(); ++index) {
        while (results.size() < std::min(index + at_a_time, cases.size())) {
            results.push_back(
                std::async(std::launch::async, run_case, step, cases[results.size()]));
        }
        judge(results[index].get());
    }
}

} // namespace checks
