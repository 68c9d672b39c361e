#include "sheet.hpp"

#include "text.hpp"

#include <algorithm>

namespace checks {
namespace {

std::string word_for(const std::string& state) {
    if (state == passing) {
        return "passed";
    }
    return state == failing ? "failed" : state;
}

std::string count_of(const Grade& grade, const std::string& state) {
    return std::to_string(std::ranges::count(grade.standings, state, &Standing::state));
}

std::string remarks_of(const Grade& grade) {
    std::string text;
    for (const std::string& remark : grade.remarks) {
        text += (text.empty() ? "" : " ") + remark;
    }
    return text;
}

// Quotes do not stop a spreadsheet from working out "=1+1", or from making 7 of "007" and a date of
// "3-4". An apostrophe does.
std::string text_cell(const std::string& text) {
    bool formula = search(text, "^[[:space:]]*[-+=@]").has_value();
    bool number = search(text, "^[0-9][-0-9 .,:%eE]*$") && !search(text, "^[1-9][0-9]{0,10}$");
    return (formula || number ? "\"'" : "\"") + replaced(text, "\"", "\"\"") + "\"";
}

} // namespace

std::string head_of_sheet(const Assignment& assignment) {
    std::string head = "\xEF\xBB\xBF"; // Without this mark, Excel does not read the file as UTF-8.
    head += "name";
    for (const Check& check : assignment.checks()) {
        head += "," + check.target;
    }
    return head + ",total,remark\r\n";
}

std::string row_of(const Grade& grade, const Assignment& assignment) {
    std::string row = text_cell(grade.name);
    int total = 0;
    for (const Standing& standing : grade.standings) {
        row += "," + word_for(standing.state);
        total += standing.state == passing && assignment.counts(standing.check) ? 1 : 0;
    }
    // Where spreadsheets split at semicolons, one in a file's name would start a cell.
    std::string remarks = replaced(remarks_of(grade), ";", ",");
    return row + "," + std::to_string(total) + "," + text_cell(remarks) + "\r\n";
}

std::string summary_of(const Grade& grade) {
    return count_of(grade, passing) + " passed, " + count_of(grade, failing) + " failed, " +
           count_of(grade, unchanged) + " unchanged." +
           (grade.remarks.empty() ? "" : " " + remarks_of(grade));
}

std::string feedback_for(const Grade& grade) {
    std::string text = grade.name + "\n" + wrapped(summary_of(grade));
    std::string untouched;
    for (const Standing& standing : grade.standings) {
        if (standing.state == not_started) {
            untouched += (untouched.empty() ? "" : ", ") + standing.check.target;
        } else {
            text += "\n== " + standing.check.target + ": " + word_for(standing.state) + "\n" +
                    standing.messages;
        }
    }
    return text + (untouched.empty() ? "" : "\n== not started\n" + wrapped(untouched));
}

} // namespace checks
