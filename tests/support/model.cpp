#include "model.hpp"

#include "testing.hpp"

#include <map>

namespace checks {

std::vector<Script> random_scripts(unsigned seed) {
    Dice dice{seed};
    std::vector<Script> scripts(dice.roll(7));
    for (Script& script : scripts) {
        for (int sleeps = dice.roll(6); sleeps > 0; --sleeps) {
            script.push_back(250ms * (dice.roll(7) - 1));
        }
    }
    return scripts;
}

Timeline predict(std::vector<Script> scripts) {
    std::multimap<Time, std::size_t> deadlines;
    auto fall_asleep = [&](std::size_t task, Time moment) {
        if (Script& script = scripts[task]; !script.empty()) {
            deadlines.emplace(moment + std::max(script.front(), 0ms), task);
            script.erase(script.begin());
        }
    };
    for (std::size_t task = 0; task < scripts.size(); ++task) {
        fall_asleep(task, 0s);
    }
    Timeline timeline;
    while (!deadlines.empty()) {
        auto [moment, task] = *deadlines.begin();
        deadlines.erase(deadlines.begin());
        timeline.push_back({moment, "task " + std::to_string(task)});
        fall_asleep(task, moment);
    }
    return timeline;
}

} // namespace checks
