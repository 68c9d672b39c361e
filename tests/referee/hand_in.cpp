#include "hand_in.hpp"

#include "copy.hpp"
#include "course.hpp"
#include "strays.hpp"
#include "text.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace checks {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

// Whether the folder is in steps/ or tests/, as `part` says, of a whole course that was handed in.
bool is_in_course(const fs::path& folder, const char* part) {
    return folder.parent_path().filename() == part &&
           fs::exists(folder.parent_path() / "CMakeLists.txt");
}

bool came_with_the_course(const fs::path& folder) {
    return is_in_course(folder, "tests") ||
           (is_in_course(folder, "steps") && is_the_courses(code_in(folder.string())));
}

std::optional<Step> step_with_id(const fs::path& folder) {
    std::optional<Step> step = find_step(folder.filename().string());
    return step && step->id == folder.filename() ? step : std::nullopt;
}

// Of "os_events" and "events" the longer name wins, and 07_spawn is not step 10.
std::optional<Step> step_named_like(const fs::path& folder) {
    std::optional<std::string> number =
        search(folder.filename().string(), "^([0-9][0-9])([^0-9]|$)");
    std::optional<Step> best;
    for (const Step& step : all_steps()) {
        if (is_named_like(folder, step) && number.value_or(step.number()) == step.number() &&
            (!best || step.id.size() > best->id.size())) {
            best = step;
        }
    }
    return best;
}

// The step that a folder with C++ files in it is a copy of.
std::optional<Step> step_meant_by(const fs::path& folder) {
    if (!fs::exists(folder / "main.cpp")) {
        return step_with_id(folder);
    }
    if (std::optional<Step> step = step_named_like(folder)) {
        return step;
    }
    bool is_spare = fs::exists(folder.parent_path() / "main.cpp");
    return is_spare ? std::nullopt : step_with_id(folder.parent_path());
}

// Lower is likelier to be the copy that the student wants judged.
auto rank_of(const fs::path& folder) {
    return std::tuple{is_the_courses(code_in(folder.string())), is_in_course(folder, "steps"),
                      !fs::exists(folder / "main.cpp"), !step_with_id(folder)};
}

// The likeliest copies that differ from each other, nearest to the top first.
Paths best_of(Paths folders) {
    std::ranges::sort(folders, {}, [](const fs::path& folder) {
        return std::tuple{rank_of(folder), std::distance(folder.begin(), folder.end()), folder};
    });
    Paths best;
    std::set<Code> seen;
    for (const fs::path& folder : folders) {
        if (rank_of(folder) == rank_of(folders.front()) &&
            seen.insert(code_in(folder.string())).second) {
            best.push_back(folder);
        }
    }
    return best;
}

// What a hand-in holds, by kind.
struct Contents {
    std::map<std::string, Paths> copies; // By the step's id.
    Paths nameless; // The main.cpp of each program that is named after no step.
    Paths loose; // C++ files that are part of no program.
};

void sort_out(const fs::path& folder, const fs::path& root, bool in_a_project, Contents& contents) {
    Paths code = entries_of(folder);
    std::erase_if(code, [](const fs::path& entry) {
        return fs::is_directory(entry) || !is_code(entry.filename().string());
    });
    in_a_project = in_a_project || fs::exists(folder / "CMakeLists.txt");
    if (!code.empty() && !came_with_the_course(folder)) {
        if (std::optional<Step> step = folder == root ? std::nullopt : step_meant_by(folder)) {
            contents.copies[step->id].push_back(folder);
            in_a_project = true;
        } else if (fs::exists(folder / "main.cpp")) {
            contents.nameless.push_back(folder / "main.cpp");
            in_a_project = true;
        } else if (!in_a_project) {
            contents.loose.insert(contents.loose.end(), code.begin(), code.end());
        }
    }
    for (const fs::path& entry : entries_of(folder)) {
        if (fs::is_directory(entry)) {
            sort_out(entry, root, in_a_project, contents);
        }
    }
}

void choose_copy(HandIn& hand_in, const fs::path& root, const std::string& id, const Paths& found) {
    Paths best = best_of(found);
    hand_in.copies[id] = best.front().lexically_relative(root);
    std::string judged = hand_in.copies[id].generic_string();
    if (best.size() > 1) {
        hand_in.remarks.push_back("Ambiguous: judged " + judged + ", and not " +
                                  listed({best.begin() + 1, best.end()}, root) + ".");
    } else if (best.front().filename() != id) {
        hand_in.remarks.push_back("Took " + judged + " for " + id + ".");
    }
}

} // namespace

HandIn look_through(const LaidOut& hand_in, const Assignment& assignment) {
    const fs::path& root = hand_in.folder;
    Contents contents;
    sort_out(root, root, false, contents);
    HandIn result{{}, hand_in.remarks};
    for (const auto& [id, found] : contents.copies) {
        if (assignment.has_part_in(id)) {
            choose_copy(result, root, id, found);
        }
    }
    auto remark_on = [&](const Paths& paths, const std::string& heading) {
        if (!paths.empty()) {
            result.remarks.push_back(heading + listed(paths, root) + ".");
        }
    };
    remark_on(contents.nameless, result.copies.empty() ? "Ambiguous: no step's folder holds "
                                                       : "Not graded, in no step's folder: ");
    remark_on(contents.loose, "Loose file: no step's folder holds ");
    if (result.copies.empty() && result.remarks.empty()) {
        result.remarks.emplace_back("Empty: it holds no copy of an assigned step.");
    }
    return result;
}

} // namespace checks
