#include "bomb.hpp"
#include "event_loop.hpp"

int main() {
    run(bang_the_bomb());
}
