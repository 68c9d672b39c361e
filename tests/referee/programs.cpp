#include "programs.hpp"

#include "paths.hpp"
#include "process.hpp"
#include "text.hpp"

namespace checks {
namespace {

Outcome build_target(const Step& step, const std::string& name) {
    const std::string folder = COURSE_BUILD;
    const std::string script = COURSE_ROOT "/tests/referee/build_target.cmake";
    return run_program({{COURSE_CMAKE, "-DBUILD_DIR=" + folder, "-DSTEP=" + step.id,
                         "-DNAME=" + name, "-P", script}});
}

} // namespace

std::vector<std::string> Programs::of_stage(const std::string& stage) const {
    return lines_of(read_file(step_.built() + "/" + stage + ".stage"));
}

void Programs::build_ahead(const std::string& stage) {
    std::vector<std::string> programs = of_stage(stage);
    if (building_ == Building::side_by_side && !programs.empty() &&
        build_target(step_, "stage_" + stage).succeeded()) {
        built_.insert(programs.begin(), programs.end());
    }
}

std::optional<std::string> Programs::build(const std::string& program) {
    if (building_ != Building::beforehand && !built_.contains(program)) {
        if (Outcome outcome = build_target(step_, program); !outcome.succeeded()) {
            return outcome.errors;
        }
        built_.insert(program);
    }
    return std::nullopt;
}

} // namespace checks
