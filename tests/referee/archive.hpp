// Unpacks a student's archive with CMake's tar.
#pragma once

#include <cstdint>
#include <filesystem>
#include <stdexcept>

namespace checks {

/// How much the archives of one hand-in may still unpack to.
struct Room {
    static constexpr std::uintmax_t megabytes = 200;
    static constexpr std::uintmax_t most_files = 10'000;

    std::uintmax_t bytes = megabytes * 1'000'000;
    std::uintmax_t files = most_files;
};

/// Its text completes a sentence about the archive, such as "is damaged".
struct BadArchive : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Replaces `folder` with the contents of the archive, and takes their size from `room`. Throws
/// BadArchive unless they fit, and are only files and folders that stay inside `folder`.
void unpack(const std::filesystem::path& archive, const std::filesystem::path& folder, Room& room);

} // namespace checks
