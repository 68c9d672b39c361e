// Builds a step's test programs, each at most once. tests/support/test_programs.cmake lists them.
#pragma once

#include "course.hpp"

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace checks {

/// Building several programs side by side gives the quickest answer. Building each only when its
/// turn comes takes the least CPU time, if the check is likely to fail. A referee under Wine cannot
/// call the compiler that made it, so there the programs are built beforehand.
enum class Building { side_by_side, as_needed, beforehand };

class Programs {
public:
    Programs(Step step, Building building) : step_{std::move(step)}, building_{building} {}

    /// The names of the programs in a stage: "own", "inherited" or an exercise such as
    /// "exercise_a".
    std::vector<std::string> of_stage(const std::string& stage) const;

    /// Builds a stage's programs side by side. A failure is left for `build` to find again.
    void build_ahead(const std::string& stage);

    /// Gives the log if the program cannot be built.
    std::optional<std::string> build(const std::string& program);

private:
    Step step_;
    Building building_;
    std::set<std::string> built_;
};

} // namespace checks
