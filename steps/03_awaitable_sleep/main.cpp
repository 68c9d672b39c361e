#include "bomb.hpp"
#include "event_loop.hpp"

#include <iostream>

int main() {
    run(do_ticking());
    std::cout << "BOOM!" << std::endl;
}
