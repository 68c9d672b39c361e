# Builds the target <STEP>_<NAME> in BUILD_DIR for the referee, which holds the lock.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/building.cmake")

remove_empty_files("${BUILD_DIR}/tests/CMakeFiles" ${STEP}_*/*.o*)
remove_empty_files("${BUILD_DIR}/checks/${STEP}" program* *tests *idea *_? *.exe)
build_quietly("${BUILD_DIR}" ${STEP}_${NAME})
