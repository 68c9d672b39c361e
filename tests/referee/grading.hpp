// Judges a class. It runs in the build folder that grade.cmake sets up, and moves one hand-in after
// another into that folder's WORK_DIR, where `progress` would find a student's own copies.
#pragma once

#include "assignment.hpp"

#include <filesystem>

namespace checks {

/// Writes grades.csv and feedback/ in the folder `results`, and prints a line for each hand-in.
void grade_class(const std::filesystem::path& hand_ins, const Assignment& assignment,
                 const std::filesystem::path& results);

} // namespace checks
