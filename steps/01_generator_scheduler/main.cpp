#include "bomb.hpp"
#include "event_loop.hpp"

#include <utility>
#include <vector>

int main() {
    // A braced list would copy its elements, and a Generator can only be moved.
    std::vector<Generator> tasks;
    tasks.push_back(task("A", 3));
    tasks.push_back(task("B", 2));
    scheduler(std::move(tasks));
}
