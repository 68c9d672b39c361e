#include "course.hpp"

#include "paths.hpp"
#include "text.hpp"

#include <algorithm>
#include <filesystem>

namespace checks {
namespace {

std::vector<Step> list_steps() {
    std::vector<Step> steps;
    for (const auto& folder : std::filesystem::directory_iterator{COURSE_ROOT "/steps"}) {
        if (std::string id = folder.path().filename().string(); search(id, "^[0-9][0-9]_")) {
            steps.push_back({id});
        }
    }
    std::ranges::sort(steps, {}, &Step::id);
    return steps;
}

} // namespace

std::string Step::original() const {
    return COURSE_ROOT "/steps/" + id;
}

std::string Step::tests() const {
    return COURSE_ROOT "/tests/" + id;
}

std::string Step::built() const {
    return COURSE_BUILD "/checks/" + id;
}

std::string Step::judged() const {
    return lines_of(read_file(built() + "/folder")).at(0); // Written by test_programs.cmake.
}

std::vector<Step> Step::lineage() const {
    std::vector<Step> steps{all_steps().rbegin(), all_steps().rend()};
    std::erase_if(steps, [&](const Step& step) { return step.id > id; });
    return steps;
}

const std::vector<Step>& all_steps() {
    static const std::vector<Step> steps = list_steps();
    return steps;
}

std::optional<Step> find_step(const std::string& word) {
    for (const Step& step : all_steps()) {
        if (word == step.id || word == step.number() || word == step.name()) {
            return step;
        }
    }
    return std::nullopt;
}

std::string where_to_read(const std::string& place, const Step& home) {
    if (place.empty()) {
        return "";
    }
    std::optional<std::string> name = search(place, "^([a-z_]+)(: |$)");
    if (!name) {
        return "See \"" + place + "\" in " + home.lesson() + "\n";
    }
    std::optional<Step> step = find_step(*name);
    if (!step) {
        return "";
    }
    return place == *name ? "See " + step->lesson() + "\n"
                          : where_to_read(place.substr(name->size() + 2), *step);
}

std::string shown(const std::string& path) {
    return replaced(path, COURSE_ROOT "/", "");
}

} // namespace checks
