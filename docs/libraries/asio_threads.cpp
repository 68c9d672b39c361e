// A bomb that ticks while another thread looks up a wire, on Asio.
#include "asio_bomb.hpp"
#include "asio_rethrow.hpp"

#include <asio/experimental/awaitable_operators.hpp>
#include <thread>

asio::awaitable<std::string> look_up_wire() {
    std::this_thread::sleep_for(std::chrono::milliseconds{2500});
    co_return "red";
}

asio::awaitable<void> cut_a_wire(asio::thread_pool* workers) {
    std::string wire = co_await asio::co_spawn(*workers, look_up_wire());
    std::cout << "cut the " << wire << " wire" << std::endl;
}

asio::awaitable<void> async_main(asio::thread_pool* workers) {
    using asio::experimental::awaitable_operators::operator||;
    co_await (bang_the_bomb(5, "tick") || cut_a_wire(workers));
}

int main() {
    asio::io_context loop;
    asio::thread_pool workers{4};
    asio::co_spawn(loop, async_main(&workers), rethrow);
    loop.run();
}
