# Builds TARGET in BUILD_DIR for the referee, which holds the lock.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/building.cmake")

build_quietly("${BUILD_DIR}" ${TARGET})
