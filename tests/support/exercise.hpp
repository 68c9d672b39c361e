// What the referee reads from the file of an exercise's check.
#pragma once

#include <string>

namespace checks {

/// The comment at the top of the file, which says what the exercise asks for.
std::string statement_of(const std::string& exercise_file);

/// Whether the first name that the statement puts in backticks is used in `folder`.
bool exercise_started(const std::string& folder, const std::string& exercise_file);

} // namespace checks
