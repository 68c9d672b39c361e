// What the game prints if nothing is typed.
#pragma once

#include "testing.hpp"

namespace checks {

// clang-format off
inline const Timeline three_bombs{
    {0s, "click"}, {0s, "chick"}, {0s, "tick"},
    {1s, "click"}, {1s, "chick"}, {1s, "tick"},
    {2s, "click"}, {2s, "chick"}, {2s, "tick"},
    {3s, "click"}, {3s, "chick"}, {3s, "BOOM!"},
    {4s, "click"}, {4s, "chick"},
    {5s, "click"}, {5s, "BOOM!"},
    {6s, "click"},
    {7s, "click"},
    {8s, "click"},
    {9s, "BOOM!"},
};
// clang-format on

} // namespace checks
