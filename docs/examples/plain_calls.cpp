#include <iostream>
#include <string>

void task(const std::string& name, int steps) {
    for (int step = 1; step <= steps; ++step) {
        std::cout << name << ": step " << step << "/" << steps << "\n";
    }
}

int main() {
    task("A", 3);
    task("B", 2);
}
