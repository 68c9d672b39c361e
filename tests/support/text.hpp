// The few string functions that C++20 lacks.
#pragma once

#include <string>
#include <vector>

namespace checks {

bool contains(const std::string& text, const std::string& part);
std::string replaced(std::string text, const std::string& part, const std::string& replacement);
std::vector<std::string> lines_of(const std::string& text);
std::string read_file(const std::string& path);

/// Breaks prose at 100 columns. Indented lines are tables or quotations, and stay whole.
std::string wrapped(const std::string& text);

} // namespace checks
