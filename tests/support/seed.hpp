// The seed of an exercise's drawn inputs, which its cases use and its verdict names.
#pragma once

namespace checks {

/// The value of the variable SEED, or 1. Throws if that is set to anything but a number.
unsigned seed();

} // namespace checks
