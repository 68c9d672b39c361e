#include "progress.hpp"

#include "paths.hpp"
#include "process.hpp"
#include "strays.hpp"
#include "text.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>

namespace checks {
namespace {

// A file for each check that CTest has run: its state on the first line, and then its messages.
const std::filesystem::path records = COURSE_BUILD "/checks/standings";

void write_record(const Standing& standing) {
    std::filesystem::create_directories(records);
    std::ofstream{records / standing.check.target} << standing.state << "\n" << standing.messages;
}

std::vector<Standing> read_records() {
    std::vector<Standing> standings;
    for (const Step& step : all_steps()) {
        for (const Check& check : checks_of(step)) {
            std::string text = read_file((records / check.target).generic_string());
            if (std::size_t end = text.find('\n'); end != text.npos) {
                standings.push_back({check, text.substr(0, end), text.substr(end + 1)});
            }
        }
    }
    return standings;
}

std::string padded(std::string text, std::size_t width) {
    text.resize(std::max(width, text.size() + 1), ' ');
    return text;
}

std::string table_of(const std::vector<Standing>& standings) {
    std::vector<std::string> rows{padded("Step", 25) + padded("Check", 14) + "Exercises"};
    for (const auto& [check, state, messages] : standings) {
        if (check.exercise) {
            rows.back() += padded(std::string{*check.exercise} + ": " + state, 17);
        } else {
            rows.push_back(padded(check.step.id, 25) + padded(state, 14));
        }
    }
    std::string table;
    for (const std::string& row : rows) {
        table += row.substr(0, row.find_last_not_of(' ') + 1) + "\n";
    }
    return table;
}

std::string how_to_begin(const Check& check) {
    if (check.exercise) {
        return "the target " + check.target;
    }
    return check.step.lesson() + ", and the target start-" + check.step.number();
}

// The first failure, or else whatever follows the last thing that was begun.
std::string what_comes_next(const std::vector<Standing>& standings) {
    std::string next;
    for (const auto& [check, state, messages] : standings) {
        if (state == failing) {
            return "the target " + check.target + ", which says what is wrong";
        }
        if (state == passing) {
            next.clear();
        } else if (state == unchanged) {
            next = check.step.lesson() + ", with your copy in " + shown(check.step.judged());
        } else if (next.empty()) {
            next = how_to_begin(check);
        }
    }
    return next.empty() ? "nothing, the last exercise passes" : next;
}

} // namespace

Standing judge_if_started(const Check& check) {
    Standing standing{check, reason_to_skip(check).value_or(failing), ""};
    write_record(standing); // It stays failing if CTest stops this process.
    if (standing.state == failing) {
        std::ostringstream messages;
        standing.state = judge(check, Building::side_by_side, messages) ? passing : failing;
        standing.messages = messages.str();
        write_record(standing);
    }
    return standing;
}

std::vector<Standing> judge_everything(const std::vector<std::string>& ctest_options) {
    const std::string report = COURSE_BUILD "/progress.xml";
    std::filesystem::remove_all(records);
    Launch launch{{COURSE_CTEST, "--test-dir", COURSE_BUILD, "-C", "progress", "-L", "progress",
                   "--output-junit", report}};
    launch.command.insert(launch.command.end(), ctest_options.begin(), ctest_options.end());
    Outcome ctest = run_program(launch);
    std::vector<Standing> standings = read_records();
    if (standings.empty()) {
        throw std::runtime_error{"CTest ran no check:\n" + ctest.output + ctest.errors};
    }
    return standings;
}

std::string describe_progress(const std::vector<Standing>& standings) {
    std::string strays = describe_strays();
    return table_of(standings) + (strays.empty() ? "" : "\n" + strays) +
           "\nNext: " + what_comes_next(standings) + "\n";
}

} // namespace checks
