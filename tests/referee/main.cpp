// The referee, behind the targets check-NN, exercise-NNa, progress and grade. Its usage:
//   referee progress
//   referee grade HAND_INS ASSIGNMENT RESULTS
//   referee TARGET [--skip-if-not-started | --build-as-needed | --built]
#include "check.hpp"
#include "grading.hpp"
#include "progress.hpp"

#include <cstdlib>
#include <iostream>

namespace {

checks::Building building_for(const std::string& option) {
    using checks::Building;
    if (option == "--build-as-needed") {
        return Building::as_needed;
    }
    return option == "--built" ? Building::beforehand : Building::side_by_side;
}

} // namespace

int main(int argc, char** argv) try {
    using namespace checks;
    constexpr int skipped = 77; // As CTest is told in checks.cmake.

    std::vector<std::string> words(argv, argv + argc);
    if (words.at(1) == "progress") {
        std::cout << describe_progress(judge_everything());
        return EXIT_SUCCESS;
    }
    if (words.at(1) == "grade") {
        grade_class(words.at(2), Assignment{words.at(3)}, words.at(4));
        return EXIT_SUCCESS;
    }
    Check check{words.at(1)};
    if (words.back() == "--skip-if-not-started") {
        Standing standing = judge_if_started(check);
        if (standing.state != passing && standing.state != failing) {
            std::cout << standing.state << "\n";
            return skipped;
        }
        std::cout << standing.messages;
        return standing.state == passing ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    return judge(check, building_for(words.back()), std::cout) ? EXIT_SUCCESS : EXIT_FAILURE;
} catch (const std::exception& error) {
    std::cout << "FAILED: " << error.what() << "\n";
    return EXIT_FAILURE;
}
