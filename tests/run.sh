#!/bin/sh
# Builds the course and runs every step's tests. Arguments go to CTest, as in: tests/run.sh -R 04
set -eu
cd "$(dirname "$0")/.."

cmake -B build
if grep -q DOCTEST_INCLUDE_DIR-NOTFOUND build/CMakeCache.txt; then
    echo "doctest is not installed and could not be downloaded. Installing doctest-dev with apt."
    [ "$(id -u)" = 0 ] && sudo= || sudo=sudo
    $sudo apt-get update && $sudo apt-get install -y doctest-dev
    cmake -B build
fi
# A step that does not compile must not hold up the others. Its own test reports it.
cmake --build build --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}" || true
ctest --test-dir build --output-on-failure --no-tests=error "$@"
