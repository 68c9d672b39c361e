// Runs the random program with the seed that is its argument, on the step in the include path.
#include "future.hpp"
#include "gather.hpp"
#include "readable.hpp"
#include "run.hpp"
#include "timeout.hpp"

#include "random_program.hpp"

int main(int /*argc*/, char** argv) {
    checks::RandomProgram program{static_cast<unsigned>(std::stoul(argv[1]))};
    run(program.main());
}
