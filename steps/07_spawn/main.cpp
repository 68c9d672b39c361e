#include "bomb.hpp"
#include "gather.hpp"

/// The program proper. `main` itself may not be a coroutine.
Task<> async_main() {
    std::vector<Task<>> bombs;
    bombs.push_back(bang_the_bomb(9, "click"));
    bombs.push_back(bang_the_bomb(5, "chick"));
    bombs.push_back(bang_the_bomb(3));
    co_await gather(std::move(bombs));
}

int main() {
    run(async_main());
}
