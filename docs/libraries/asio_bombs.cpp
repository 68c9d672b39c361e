// The three bombs, on Asio.
#include "asio_bomb.hpp"
#include "asio_rethrow.hpp"

int main() {
    asio::io_context loop;
    asio::co_spawn(loop, bang_the_bomb(9, "click"), rethrow);
    asio::co_spawn(loop, bang_the_bomb(5, "chick"), rethrow);
    asio::co_spawn(loop, bang_the_bomb(3, "tick"), rethrow);
    loop.run();
}
