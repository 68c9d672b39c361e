#!/usr/bin/env bash
# Tries the real server, as built for students, with many clients and with bad ones.
set -euo pipefail

step=$(basename "$(dirname "$0")")
cmake --build build -t "$step"
python3 "tests/$step/server_load.py" "build/$step"
