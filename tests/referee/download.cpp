#include "download.hpp"

#include "archive.hpp"
#include "paths.hpp"
#include "strays.hpp"
#include "text.hpp"

#include <algorithm>

namespace checks {
namespace {

namespace fs = std::filesystem;

// Gives homework for homework.tar.gz.
fs::path without_ending(fs::path archive) {
    archive.replace_extension();
    return archive.extension() == ".tar" ? archive.replace_extension() : archive;
}

// If the teacher has unpacked an archive beside itself, that folder is judged.
bool is_unpacked_archive(const fs::path& entry) {
    return is_archive(entry) && fs::is_directory(without_ending(entry));
}

bool is_made_by_a_tool(const fs::path& folder) {
    return fs::exists(folder / "CMakeCache.txt") || folder.filename() == "CMakeFiles";
}

// Makes the copy of one hand-in.
class Copier {
public:
    LaidOut copy_hand_in(const fs::path& hand_in) {
        fs::remove_all(root_);
        fs::create_directories(root_);
        if (fs::is_directory(hand_in)) {
            copy_folder(hand_in, root_, {});
        } else if (is_archive(hand_in)) {
            // 04_nested_bomb.zip names a step, but 4.zip may name a student.
            fs::path name = without_ending(hand_in.filename());
            copy_archive(hand_in, search(name.string(), "^[0-9]+$") ? root_ : root_ / name, {});
        } else {
            remarks_.emplace_back(
                "Loose file: a step has to be handed in as a folder or an archive.");
        }
        if (!links_.empty()) {
            remarks_.push_back("Links are not followed: " + listed(links_, root_) + ".");
        }
        return {root_, remarks_};
    }

private:
    // Where in the hand-in the copying is.
    struct Place {
        int archives_around = 0;
        bool in_a_program = false; // An archive there is a backup, which no check would see.
    };

    void copy_folder(const fs::path& from, const fs::path& to, Place place) {
        const fs::directory_iterator throws_if_unreadable{from};
        fs::create_directories(to);
        place.in_a_program = place.in_a_program || (to != root_ && fs::exists(from / "main.cpp"));
        for (const fs::path& entry : entries_of(from)) {
            copy_entry(entry, to / entry.filename(), place);
        }
    }

    void copy_entry(const fs::path& from, const fs::path& to, Place place) {
        const fs::file_status status = fs::symlink_status(from);
        if (fs::is_symlink(status)) { // It may lead out of the hand-in.
            links_.push_back(to);
        } else if (fs::is_directory(status) && !is_made_by_a_tool(from)) {
            copy_folder(from, to, place);
        } else if (fs::is_regular_file(status) && !is_archive(from)) {
            fs::copy_file(from, to);
        } else if (fs::is_regular_file(status) && !place.in_a_program &&
                   !is_unpacked_archive(from)) {
            // work.zip and work.tar.gz cannot both become work.
            copy_archive(from, fs::exists(without_ending(to)) ? to : without_ending(to), place);
        }
    }

    void copy_archive(const fs::path& archive, const fs::path& to, Place place) {
        constexpr int deepest = 3;
        try {
            if (++place.archives_around > deepest) {
                throw BadArchive{"is inside " + std::to_string(deepest) + " other archives"};
            }
            fs::path unpacked = COURSE_BUILD "/unpacked/" + std::to_string(place.archives_around);
            unpack(archive, unpacked, room_);
            copy_folder(unpacked, to, place);
        } catch (const BadArchive& fault) {
            remarks_.push_back("Not unpacked: " + archive.filename().string() + " " + fault.what() +
                               ".");
        }
    }

    fs::path root_ = COURSE_BUILD "/hand_in";
    Room room_;
    std::vector<fs::path> links_;
    std::vector<std::string> remarks_;
};

} // namespace

std::vector<fs::path> list_hand_ins(const fs::path& folder) {
    std::vector<fs::path> hand_ins = entries_of(folder);
    std::erase_if(hand_ins, is_unpacked_archive);
    return hand_ins;
}

LaidOut lay_out(const fs::path& hand_in) {
    return Copier{}.copy_hand_in(hand_in);
}

std::string listed(const std::vector<fs::path>& paths, const fs::path& root) {
    constexpr std::size_t most = 5;
    std::string text;
    for (std::size_t index = 0; index < std::min(paths.size(), most); ++index) {
        text += (index == 0 ? "" : ", ") + paths[index].lexically_relative(root).generic_string();
    }
    return text + (paths.size() > most ? " and more" : "");
}

} // namespace checks
