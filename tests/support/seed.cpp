#include "seed.hpp"

#include "text.hpp"

#include <cstdlib>
#include <limits>
#include <stdexcept>

namespace checks {

unsigned seed() {
    const char* text = std::getenv("SEED");
    if (text == nullptr || *text == '\0') {
        return 1;
    }
    std::optional<std::string> digits = search(text, "^ *([0-9]{1,10}) *$");
    if (!digits || std::stoull(*digits) > std::numeric_limits<unsigned>::max()) {
        throw std::invalid_argument{"the variable SEED has to be a number from 0 to 4294967295."};
    }
    return static_cast<unsigned>(std::stoull(*digits));
}

} // namespace checks
