#include <iostream>
#include <string>

struct TaskByHand {
    enum class Place { start, after_step };

    std::string name;
    int steps = 0;
    int step = 0; // It was a local variable.
    Place place = Place::start; // Where to resume.
    std::string line; // What it has to say.

    bool resume();
};

// Runs to the next pause, and leaves a new line. Gives false once there is none.
bool TaskByHand::resume() {
    switch (place) {
    case Place::start:
        step = 1;
        break;
    case Place::after_step:
        ++step;
        break;
    }
    if (step > steps) {
        return false;
    }
    line = name + ": step " + std::to_string(step) + "/" + std::to_string(steps);
    place = Place::after_step;
    return true;
}

bool take_turn(TaskByHand& task) {
    bool paused = task.resume();
    if (paused) {
        std::cout << task.line << "\n";
    }
    return paused;
}

int main() {
    TaskByHand a{"A", 3};
    TaskByHand b{"B", 2};
    while (take_turn(a)) {
        take_turn(b);
    }
}
