// Headers that nearly every test program needs. Parsing them once halves the time of a check.
#include "testing.hpp"

#include <algorithm>
#include <chrono>
#include <concepts>
#include <coroutine>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <thread>
#include <vector>
