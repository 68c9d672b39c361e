// What a teacher has set: the columns of the sheet, and which of them count.
#pragma once

#include "check.hpp"

#include <string>
#include <vector>

namespace checks {

class Assignment {
public:
    /// Takes words such as "04a, check-05 06", where a step stands for its exercises. With no
    /// words it has every check and exercise. Throws if a word names nothing.
    explicit Assignment(const std::string& words);

    /// In the order of the course.
    const std::vector<Check>& checks() const { return checks_; }
    bool has_part_in(const std::string& step_id) const;
    /// An edit of a comment passes a step's check, so that counts only if it was asked for.
    bool counts(const Check& check) const { return check.exercise || is_named_; }

private:
    std::vector<Check> checks_;
    bool is_named_;
};

} // namespace checks
