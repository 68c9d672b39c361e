include(support/find_doctest.cmake)
set(CHECKS "${PROJECT_BINARY_DIR}/checks")

# PLATFORM chooses between the files in support/ that come in pairs.
if(UNIX)
  set(PLATFORM posix)
elseif(MINGW)
  set(PLATFORM windows)
endif()

if(PLATFORM)
  add_library(virtual_clock OBJECT support/virtual_clock_${PLATFORM}.cpp) # A replay needs it, and no doctest.
else()
  set(CANNOT_CHECK "On Windows the checks need MinGW or WSL2: see docs/setup.md")
endif()
if(PLATFORM AND NOT DOCTEST_INCLUDE_DIR)
  set(CANNOT_CHECK "The checks need doctest: sudo apt install doctest-dev && cmake -B build")
endif()
if(MINGW AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13 AND "${PROJECT_SOURCE_DIR}${PROJECT_BINARY_DIR}" MATCHES "[^ -~]")
  set(CANNOT_CHECK "This MinGW misreads a path with letters outside ASCII. Move the course to another folder.")
endif()

if(CANNOT_CHECK)
  message(STATUS "${CANNOT_CHECK}")
else()
  add_subdirectory(support)
  add_subdirectory(referee)
  include(support/test_programs.cmake)
  include(maintainers/programs.cmake OPTIONAL) # The handout lacks that folder.
endif()

include(referee/checks.cmake)
include(referee/grading.cmake)
add_referee_target(progress progress)
foreach(step IN LISTS STEPS)
  list(APPEND lineage ${step}) # This step and all before it.
  find_files(exercises GLOB "${CMAKE_CURRENT_SOURCE_DIR}/${step}" exercise_?.cpp)
  list(TRANSFORM exercises REPLACE "exercise_(.)\\.cpp" "\\1" OUTPUT_VARIABLE letters)
  add_step_checks(${step} ${letters})
  if(NOT CANNOT_CHECK)
    add_test_programs(${step} "${lineage}" ${letters})
  endif()
endforeach()
add_subdirectory(bench)
