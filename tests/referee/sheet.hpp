// What grading writes: the rows of the spreadsheet, and the text that a student gets back.
#pragma once

#include "assignment.hpp"
#include "progress.hpp"

#include <string>
#include <vector>

namespace checks {

/// How one hand-in did.
struct Grade {
    std::string name;
    std::vector<Standing> standings; ///< One for every check of the assignment.
    std::vector<std::string> remarks;
};

/// The start of a CSV file, up to the end of its headings.
std::string head_of_sheet(const Assignment& assignment);
std::string row_of(const Grade& grade, const Assignment& assignment);

/// One line, with the counts and the remarks.
std::string summary_of(const Grade& grade);
std::string feedback_for(const Grade& grade);

} // namespace checks
