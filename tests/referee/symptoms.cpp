#include "symptoms.hpp"

#include "copy.hpp"
#include "paths.hpp"
#include "text.hpp"

#include <algorithm>

namespace checks {
namespace {

// A paragraph of a symptoms.txt. The one beside this file describes the format.
struct Symptom {
    Step home;
    std::multimap<std::string, std::string> fields;
    std::string cause;

    std::vector<std::string> all(const std::string& key) const {
        std::vector<std::string> values;
        for (auto [field, end] = fields.equal_range(key); field != end; ++field) {
            values.push_back(field->second);
        }
        return values;
    }
};

void read_symptoms(const std::string& folder, const Step& home, std::vector<Symptom>& symptoms) {
    symptoms.push_back({home, {}, ""});
    for (const std::string& line : lines_of(read_file(folder + "/symptoms.txt"))) {
        if (line.empty()) {
            symptoms.push_back({home, {}, ""});
        } else if (std::optional<std::string> key =
                       search(line, "^(Error|Crash|Machine|Code|See): ")) {
            symptoms.back().fields.emplace(*key, line.substr(key->size() + 2));
        } else if (!line.starts_with('#')) {
            symptoms.back().cause += (symptoms.back().cause.empty() ? "" : " ") + line;
        }
    }
}

bool fits_code(const Symptom& symptom, const Step& step) {
    std::string code;
    for (const auto& [path, text] : code_in(step.judged())) {
        code += replaced(without_comments(text), "\n", " ");
    }
    std::vector<std::string> patterns = symptom.all("Code");
    return std::ranges::all_of(
        patterns, [&](const std::string& pattern) { return search(code, pattern).has_value(); });
}

std::string told(const Symptom& symptom, const std::string& match) {
    std::string text = replaced(symptom.cause, "$1", match) + "\n";
    for (const std::string& place : symptom.all("See")) {
        text += where_to_read(place, symptom.home);
    }
    return text;
}

} // namespace

std::string cause_of(const std::string& kind, const std::string& report, const Step& step) {
    std::vector<Symptom> symptoms;
    for (const Step& home : step.lineage()) {
        read_symptoms(home.tests(), home, symptoms);
    }
    read_symptoms(COURSE_ROOT "/tests/referee", step, symptoms);
    for (const Symptom& symptom : symptoms) {
        for (const std::string& pattern : symptom.all(kind)) {
            if (auto match = search(report, pattern); match && fits_code(symptom, step)) {
                return told(symptom, *match);
            }
        }
    }
    return "";
}

} // namespace checks
