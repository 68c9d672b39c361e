# Brings the referee in BUILD_DIR up to date. Two builds may not share a folder, so this takes the
# lock that the referee holds while it builds and runs a check.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/building.cmake")

file(LOCK "${BUILD_DIR}/checks/lock")
remove_empty_files("${BUILD_DIR}/tests" referee/*.o* support/*.o* support/*.a support/*.?ch)
remove_empty_files("${BUILD_DIR}/checks" referee referee.exe)
if(NOT EXISTS "${BUILD_DIR}/checks/referee" AND NOT EXISTS "${BUILD_DIR}/checks/referee.exe")
  message("Building the checker. Only the first check takes this long.")
endif()
build_quietly("${BUILD_DIR}" referee)
