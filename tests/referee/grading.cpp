#include "grading.hpp"

#include "assignment.hpp"
#include "copy.hpp"
#include "download.hpp"
#include "hand_in.hpp"
#include "paths.hpp"
#include "process.hpp"
#include "seed.hpp"
#include "sheet.hpp"
#include "text.hpp"

#include <algorithm>
#include <fstream>
#include <iostream>

namespace checks {
namespace {

namespace fs = std::filesystem;

// Never taken from WORK_DIR, since it is emptied.
constexpr const char* desk = COURSE_BUILD "/copies";
// In seconds. Each case has limits of its own, so this one is for a compiler that never ends.
constexpr const char* longest_check = "600";

void require_the_desk(const Assignment& assignment) {
    for (const Check& check : assignment.checks()) {
        if (!fs::equivalent(check.step.judged(), fs::path{desk} / check.step.id)) {
            throw std::runtime_error{"this build folder is not for grading. Use the target grade."};
        }
    }
}

// Every step keeps a folder, so that none falls back on the code in steps/.
void put_on_desk(const fs::path& folder, const HandIn& hand_in) {
    for (const Step& step : all_steps()) {
        fs::path copy = fs::path{desk} / step.id;
        fs::remove_all(copy);
        fs::create_directories(copy);
        if (hand_in.copies.contains(step.id)) {
            fs::copy(folder / hand_in.copies.at(step.id), copy, fs::copy_options::recursive);
        }
    }
}

// An exercise keeps only one core busy, so they are all built together before any is judged.
void prepare_build(const std::vector<Check>& due, const std::vector<Check>& unstarted) {
    std::string ahead = "-DBUILD_AHEAD=";
    for (const Check& check : due) {
        ahead += check.exercise ? "build-" + check.target + ";" : "";
    }
    std::string to_try = "-DUNSTARTED=";
    for (const Check& check : unstarted) {
        to_try += check.target + ";";
    }
    Outcome cmake = run_program({{COURSE_CMAKE, ahead, to_try, COURSE_BUILD}});
    if (!cmake.succeeded()) {
        throw std::runtime_error{
            "CMake fails on its files. Is there a semicolon, a quote or a lone bracket in a name?"};
    }
}

std::vector<Standing> judge_desk(const std::vector<Check>& due) {
    std::string tests = "^build-ahead";
    for (const Check& check : due) {
        tests += "|^" + check.target;
    }
    return judge_everything(
        {"-R", tests, "--timeout", longest_check, "--fixture-exclude-any", "referee"});
}

// What the check of an exercise says although the code lacks the name that it asks for.
std::string verdict_on_unstarted(const Check& check) {
    const std::string file = COURSE_BUILD "/checks/unstarted.txt";
    fs::remove(file);
    run_program({{COURSE_CTEST, "--test-dir", COURSE_BUILD, "-R", "^try-" + check.target,
                  "--timeout", longest_check}});
    return read_file(file);
}

// The name that the compiler suggests, if the student made it up. For `take` it suggests `task`.
std::optional<std::string> near_miss_in(const std::string& verdict, const Step& step) {
    std::optional<std::string> name = search(verdict, "did you mean '([[:alnum:]_]+)'");
    bool is_theirs = name && uses_name(step.judged(), *name) && !uses_name(step.original(), *name);
    return is_theirs ? name : std::nullopt;
}

// With the paths that the student knows.
std::string messages_for_student(const Standing& standing, const HandIn& hand_in) {
    const Step& step = standing.check.step;
    std::string theirs = hand_in.copies.at(step.id).generic_string();
    std::string text = replaced(shown(standing.messages), shown(step.judged()), theirs);
    if (standing.state == failing && !contains(text, "FAILED")) {
        text += "FAILED: it gave no verdict within " + std::string{longest_check} + " seconds.\n";
    }
    return text;
}

void record(Grade& grade, const Standing& judged, const HandIn& hand_in) {
    auto standing = std::ranges::find_if(grade.standings, [&](const Standing& each) {
        return each.check.target == judged.check.target;
    });
    *standing = {judged.check, judged.state, messages_for_student(judged, hand_in)};
}

// A check counts as failed until it is seen to pass.
void fill_in(Grade& grade, const fs::path& download, const Assignment& assignment) {
    const LaidOut laid_out = lay_out(download);
    const HandIn hand_in = look_through(laid_out, assignment);
    grade.remarks = hand_in.remarks;
    put_on_desk(laid_out.folder, hand_in);

    std::vector<Check> due;
    std::vector<Check> unstarted; // In a copy that was changed, so perhaps under another name.
    for (auto& [check, state, messages] : grade.standings) {
        if (!hand_in.copies.contains(check.step.id)) {
            continue;
        }
        state = reason_to_skip(check).value_or(failing);
        if (state == failing) {
            due.push_back(check);
        } else if (!is_unchanged(check.step)) {
            unstarted.push_back(check);
        }
    }
    if (due.empty() && unstarted.empty()) {
        return;
    }
    prepare_build(due, unstarted);
    for (const Standing& judged : due.empty() ? std::vector<Standing>{} : judge_desk(due)) {
        record(grade, judged, hand_in);
    }
    for (const Check& check : unstarted) {
        std::string verdict = verdict_on_unstarted(check);
        if (std::optional<std::string> name = near_miss_in(verdict, check.step)) {
            record(grade, {check, failing, verdict}, hand_in);
            grade.remarks.push_back("Misnamed: is " + *name + " meant for " + check.target + "?");
        }
    }
}

Grade grade_of(const fs::path& download, const Assignment& assignment) {
    Grade grade{download.filename().string(), {}, {}};
    for (const Check& check : assignment.checks()) {
        grade.standings.push_back({check, not_started, ""});
    }
    try {
        fill_in(grade, download, assignment);
    } catch (const std::exception& error) {
        grade.remarks.push_back(std::string{"Could not be judged: "} + error.what());
    }
    return grade;
}

void write_file(const fs::path& path, const std::string& text, std::ios::openmode mode = {}) {
    if (!(std::ofstream{path, mode | std::ios::binary} << text << std::flush)) {
        throw std::runtime_error{"cannot write " + path.string() + ". Is it open in a program?"};
    }
}

void write_feedback(const fs::path& folder, Grade& grade) {
    try {
        write_file(folder / (grade.name + ".txt"), feedback_for(grade));
    } catch (const std::runtime_error&) {
        grade.remarks.emplace_back("No feedback was written. Is the name too long for a file?");
    }
}

// No student may be handed what was written for an earlier class.
void clear_feedback(const fs::path& folder) {
    fs::create_directories(folder);
    for (const auto& entry : fs::directory_iterator{folder}) {
        if (entry.path().extension() == ".txt") {
            fs::remove(entry);
        }
    }
}

} // namespace

void grade_class(const fs::path& hand_ins, const Assignment& assignment, const fs::path& results) {
    require_the_desk(assignment);
    const std::vector<fs::path> downloads = list_hand_ins(hand_ins);
    if (downloads.empty()) {
        throw std::runtime_error{hand_ins.string() +
                                 " has no hand-ins. Each is a folder or an archive in it."};
    }
    const std::string drawn_from = std::to_string(seed());
    std::cout << "The exercises draw their inputs from seed " << drawn_from << ".\n";
    const fs::path sheet = results / "grades.csv";
    const fs::path feedback = results / "feedback";
    write_file(sheet, head_of_sheet(assignment));
    clear_feedback(feedback);

    std::size_t count = 0;
    for (const fs::path& download : downloads) {
        std::cout << "[" << ++count << "/" << downloads.size() << "] "
                  << download.filename().string() << ": " << std::flush;
        Grade grade = grade_of(download, assignment);
        write_feedback(feedback, grade);
        write_file(sheet, row_of(grade, assignment), std::ios::app);
        std::cout << summary_of(grade) << std::endl;
    }
    std::cout << "Wrote " << shown(sheet.string()) << ", and a file for each student in "
              << shown(feedback.string()) << "\n";
}

} // namespace checks
