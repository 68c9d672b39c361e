#!/usr/bin/env bash
# Runs this step under ThreadSanitizer, which makes a program fail if it sees a data race.
set -euo pipefail

cmake --build build --parallel "${JOBS:-$(nproc)}" \
    -t races_in_main races_on_the_real_clock races_on_the_virtual_clock
cd "build/checks/$(basename "$(dirname "$0")")"

# Older versions of the sanitizer cannot start where the kernel spreads addresses widely.
sanitized() { timeout 60 setarch --addr-no-randomize "$@"; }

sanitized ./races_in_main
sanitized ./races_on_the_virtual_clock --minimal --test-suite-exclude='*real clock*' \
    --test-case-exclude='*does not compile' > races.log ||
    { cat races.log; exit 1; }
MANY=200000 sanitized ./races_on_the_real_clock --minimal --test-suite='*real clock*'
echo "ThreadSanitizer saw no race."
