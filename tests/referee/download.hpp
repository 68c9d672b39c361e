// Turns what was downloaded for a class into plain folders, one hand-in at a time.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace checks {

/// The hand-ins in the folder of a class, in order: folders, archives and loose files.
std::vector<std::filesystem::path> list_hand_ins(const std::filesystem::path& folder);

/// A copy of a hand-in, with a folder in place of each archive. It has no links, nothing hidden and
/// no build folder.
struct LaidOut {
    std::filesystem::path folder;
    std::vector<std::string> remarks; ///< A sentence for each thing that had to be left out.
};

/// The copy is in the build folder, and lasts until the next call.
LaidOut lay_out(const std::filesystem::path& hand_in);

/// The first few paths, as seen from `root`.
std::string listed(const std::vector<std::filesystem::path>& paths,
                   const std::filesystem::path& root);

} // namespace checks
