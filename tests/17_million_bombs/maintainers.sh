#!/usr/bin/env bash
# Tries the server on the tuned loop, compares more random programs with the untuned step's, and
# compares them again as a system without epoll would build the step. Needs the section `tests`.
set -euo pipefail

step=$(basename "$(dirname "$0")")
checks=build/checks/$step
cmake --build build -t "$step" "${step}_tests" random_program_without_epoll print_timeline
python3 tests/*_sockets/server_load.py "build/$step" --clients 10000
MANY=200000 "$checks/tests" --minimal --test-case='random programs*' > "$checks/random.log" ||
    { cat "$checks/random.log"; exit 1; }

# Usage: timeline PROGRAM SEED
timeline() { STAMP_TIME=1 "$checks/$1" "$2" | build/tests/print_timeline; }

for seed in {1..10}; do
    timeline random_program "$seed" > "$checks/untuned.txt"
    timeline random_program_without_epoll "$seed" | diff "$checks/untuned.txt" -
done
echo "The tuned loop prints what the untuned one does, with epoll and without."
