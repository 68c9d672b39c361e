# Grades a class in BUILD_DIR/grading, a second build folder with the settings of the first. So the
# teacher's own copies, and the programs built from them, are never touched. Runs in the root.
cmake_minimum_required(VERSION 3.22)
include(steps/cmake/files.cmake)
include(tests/referee/building.cmake)

include("${BUILD_DIR}/checks/class.cmake")
set(advice "Name the folder that has a folder or an archive for each student: cmake -B build -DHAND_INS=folder")
if(hand_ins STREQUAL "")
  message(FATAL_ERROR "${advice}")
elseif(NOT IS_DIRECTORY "${hand_ins}")
  message(FATAL_ERROR "HAND_INS names a folder that is not there:\n  ${hand_ins}\n${advice}")
endif()

set(grading "${BUILD_DIR}/grading")
file(LOCK "${grading}" DIRECTORY)
find_files(steps GLOB "${CMAKE_CURRENT_SOURCE_DIR}/steps" [0-9][0-9]_*)
file(REMOVE_RECURSE "${grading}/copies")
foreach(step IN LISTS steps)
  file(MAKE_DIRECTORY "${grading}/copies/${step}")
endforeach()

message("Preparing the checker. That takes longest the first time.")
set(settings "${BUILD_DIR}/checks/settings.cmake")
if("${settings}" IS_NEWER_THAN "${grading}/CMakeCache.txt")
  file(REMOVE "${grading}/CMakeCache.txt")
endif()
execute_process(OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY COMMAND
  "${CMAKE_COMMAND}" -S . -B "${grading}" -C "${settings}" "-DWORK_DIR=${grading}/copies" -DBUILD_AHEAD=)
build_quietly("${grading}" referee test_support)

job_limit(jobs)
set(ENV{CMAKE_BUILD_PARALLEL_LEVEL} ${jobs})
unset(ENV{MAKEFLAGS}) # Forget the make that started us.
execute_process(RESULT_VARIABLE failed
  COMMAND "${grading}/checks/referee" grade "${hand_ins}" "${assignment}" "${BUILD_DIR}")
if(failed)
  message(FATAL_ERROR "The class was not graded to its end.")
endif()
