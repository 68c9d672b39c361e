// Finds the copies of steps in what one student handed in, wherever they are in it.
#pragma once

#include "assignment.hpp"
#include "download.hpp"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace checks {

struct HandIn {
    /// The folder to judge for each assigned step that has one, by the step's id. Paths start at
    /// the hand-in.
    std::map<std::string, std::filesystem::path> copies;
    /// A sentence for each thing that a teacher should know.
    std::vector<std::string> remarks;
};

HandIn look_through(const LaidOut& hand_in, const Assignment& assignment);

} // namespace checks
