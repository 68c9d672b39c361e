// The steps of the course, and where their files are.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace checks {

struct Step {
    std::string id; ///< The name of its folders, such as 04_nested_bomb.

    std::string number() const { return id.substr(0, 2); }
    std::string name() const { return id.substr(3); }
    std::string lesson() const { return "docs/lessons/" + id + ".md"; }

    std::string original() const; ///< Its folder in steps/.
    std::string tests() const; ///< Its folder in tests/.
    std::string built() const; ///< Where its test programs are.
    std::string judged() const; ///< The student's copy if there is one, or else the original.
    bool has_copy() const { return judged() != original(); }

    /// This step and all before it, newest first.
    std::vector<Step> lineage() const;
};

/// Every step, in order.
const std::vector<Step>& all_steps();

/// The step with this id, number or name.
std::optional<Step> find_step(const std::string& word);

/// A line that points into a lesson. `place` is "Section", which is in the lesson of `home`, or
/// "step_name: Section", or "step_name". Empty if there is nothing to point to.
std::string where_to_read(const std::string& place, const Step& home);

/// A path as it is printed: from the course's root, if it is inside that.
std::string shown(const std::string& path);

} // namespace checks
