#include "archive.hpp"

#include "paths.hpp"
#include "process.hpp"
#include "text.hpp"

#include <cstdlib>

namespace checks {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_as_too_large() {
    throw BadArchive{"is over the limit of " + std::to_string(Room::megabytes) + " MB and " +
                     std::to_string(Room::most_files) + " files for a hand-in"};
}

[[noreturn]] void refuse_for_its_encoding() {
    throw BadArchive{"has a name in it that is not UTF-8"};
}

void take_room_for_a_file(Room& room, std::uintmax_t bytes) {
    if (room.files == 0 || bytes > room.bytes) {
        refuse_as_too_large();
    }
    room.files -= 1;
    room.bytes -= bytes;
}

// Before version 4, tar reports a wrong checksum or a missing password, and still succeeds.
std::vector<std::string> run_tar(const Launch& launch) {
    set_environment("LC_ALL", "C.UTF-8"); // English, and names in any alphabet.
    Outcome tar = run_program(launch);
    if (tar.ending == Ending::spinning || tar.ending == Ending::too_much_output) {
        refuse_as_too_large();
    }
    if (contains(tar.errors, "cannot be converted")) {
        refuse_for_its_encoding();
    }
    if (contains(tar.errors, "No space left")) {
        throw std::runtime_error{"the disk is full."};
    }
    if (!tar.succeeded() || !tar.errors.empty()) {
        throw BadArchive{"is damaged, or has a password"};
    }
    return lines_of(tar.output);
}

// With a limit, since a compressed tar has to be decompressed to be listed.
std::vector<std::string> listing_of(const fs::path& archive, const char* letters) {
    return run_tar(
        {{COURSE_CMAKE, "-E", "tar", letters, archive.string()}, std::chrono::seconds{10}});
}

// CMake 3 writes wherever an entry says, also through a link that an earlier entry has made.
void refuse_bad_entries(const fs::path& archive, Room room) {
    for (const std::string& name : listing_of(archive, "tf")) {
        if (name.empty()) { // That is how CMake 3 lists a name that it cannot read.
            refuse_for_its_encoding();
        }
        if (search(replaced(name, "\\", "/"), R"(^/|^[A-Za-z]:/|(^|/)\.\.(/|$))")) {
            throw BadArchive{"has a path that leaves its folder"};
        }
    }
    // As from ls: "-rw-r--r--  0 ada staff  1124  4 Jan 19:50 main.cpp".
    for (const std::string& entry : listing_of(archive, "tvf")) {
        if (!entry.starts_with('-') && !entry.starts_with('d')) {
            throw BadArchive{"holds a link or a special file"};
        }
        std::string size = search(entry, " ([0-9]+) +[0-9]+ [A-Z][a-z][a-z] ").value_or("0");
        take_room_for_a_file(room, std::strtoull(size.c_str(), nullptr, 10));
    }
}

// tar unpacks into the current folder.
class CurrentFolder {
public:
    explicit CurrentFolder(const fs::path& folder) { fs::current_path(folder); }
    CurrentFolder(const CurrentFolder&) = delete;
    CurrentFolder& operator=(const CurrentFolder&) = delete;
    ~CurrentFolder() {
        std::error_code ignored;
        fs::current_path(before_, ignored);
    }

private:
    fs::path before_ = fs::current_path();
};

// An archive may leave folders that not even their owner can read or empty.
void make_accessible(const fs::path& path) {
    fs::permissions(path, fs::perms::owner_all, fs::perm_options::add);
    if (fs::is_directory(path)) {
        for (const auto& entry : fs::directory_iterator{path}) {
            make_accessible(entry);
        }
    }
}

} // namespace

void unpack(const fs::path& archive, const fs::path& folder, Room& room) {
    const fs::path source = fs::absolute(archive);
    if (fs::file_size(source) > room.bytes) {
        refuse_as_too_large();
    }
    refuse_bad_entries(source, room);

    fs::create_directories(folder);
    make_accessible(folder);
    fs::remove_all(folder);
    fs::create_directory(folder);
    {
        const CurrentFolder current{folder};
        run_tar({{COURSE_CMAKE, "-E", "tar", "xf", source.string()}});
    }
    make_accessible(folder);
    // The real sizes, since a zip need not state them.
    for (const auto& entry : fs::recursive_directory_iterator{folder}) {
        take_room_for_a_file(room, entry.is_directory() ? 0 : entry.file_size());
    }
}

} // namespace checks
