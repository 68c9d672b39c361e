// What can be told about a student's code by reading it.
#pragma once

#include "course.hpp"

#include <map>
#include <string>

namespace checks {

/// The text of each C++ file in and below a folder, by its path from there. Line ends are LF.
using Code = std::map<std::string, std::string>;

bool is_code(const std::string& path);
Code code_in(const std::string& folder);

/// The text with its comments left out.
std::string without_comments(const std::string& text);

/// Whether the code is that of one of the course's steps.
bool is_the_courses(const Code& code);

/// Whether the copy holds no work of the student's, as when `start` or `challenge` has just made
/// it.
bool is_unchanged(const Step& step);

/// The text of exercise_a.md, for the letter a. Empty if there is no such exercise.
std::string statement_of(const Step& step, char letter);

/// Whether the code in the folder has this name outside its comments.
bool uses_name(const std::string& folder, const std::string& name);

/// Whether the code uses the name that the first line of exercise_a.cpp says it adds.
bool exercise_started(const Step& step, char letter);

/// Why the files of the step cannot make one program, if that shows without compiling them.
std::string fault_in_files(const Step& step);

} // namespace checks
