# The target grade, and what it needs in the build folder that it makes for itself.

set(HAND_INS "" CACHE PATH "The folder that the target grade judges, with a folder or archive for each student")
set(ASSIGNMENT "" CACHE STRING "What the target grade judges, such as: 04b 04c 05 check-06. Empty means everything")
# Drawn once, so that a late hand-in gets the same inputs. It is never the 1 of a student's own check.
string(RANDOM LENGTH 6 ALPHABET 123456789 drawn)
set(GRADING_SEED ${drawn} CACHE STRING "The seed of the inputs that the exercises draw under the target grade")
file(CONFIGURE OUTPUT "${CHECKS}/class.cmake" @ONLY CONTENT [=[
set(hand_ins [==[@HAND_INS@]==])
set(assignment [==[@ASSIGNMENT@]==])
set(ENV{SEED} [==[@GRADING_SEED@]==])
]=])

# Whatever may change a verdict is the same in both build folders.
function(write_settings)
  foreach(name IN ITEMS CMAKE_GENERATOR CMAKE_MAKE_PROGRAM CMAKE_TOOLCHAIN_FILE CMAKE_CXX_COMPILER
      CMAKE_CXX_FLAGS CMAKE_EXE_LINKER_FLAGS CMAKE_BUILD_TYPE DOCTEST_INCLUDE_DIR HAVE_SANITIZERS STRICT_CHECKS)
    if(DEFINED ${name})
      string(APPEND lines "set(${name} [==[${${name}}]==] CACHE INTERNAL \"\")\n")
    endif()
  endforeach()
  file(CONFIGURE OUTPUT "${CHECKS}/settings.cmake" CONTENT "@lines@" @ONLY)
endfunction()

if(CANNOT_CHECK)
  add_refusal(grade "${CANNOT_CHECK}")
else()
  write_settings()
  add_custom_target(grade
    COMMAND ${CMAKE_COMMAND} "-DBUILD_DIR=${PROJECT_BINARY_DIR}" -P "${CMAKE_CURRENT_LIST_DIR}/grade.cmake"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL VERBATIM)
endif()

# Builds the targets in BUILD_AHEAD side by side. As the first test, it has CTest's time limit. What
# fails here is built again by its own check, which explains it.
if(BUILD_AHEAD)
  add_custom_target(build-ahead)
  add_dependencies(build-ahead ${BUILD_AHEAD})
  add_test(NAME build-ahead CONFIGURATIONS progress
    COMMAND ${CMAKE_COMMAND} --build "${PROJECT_BINARY_DIR}" -t build-ahead)
  set_tests_properties(build-ahead PROPERTIES
    LABELS progress RESOURCE_LOCK build ENVIRONMENT GNUMAKEFLAGS=--keep-going)
endif()

# The exercises in UNSTARTED are judged too, for the compiler's "did you mean", under CTest's time limit.
foreach(target IN LISTS UNSTARTED)
  if(target)
    add_test(NAME try-${target} COMMAND ${CMAKE_COMMAND} "-DFILE=${CHECKS}/unstarted.txt"
      -P "${CMAKE_CURRENT_SOURCE_DIR}/support/keep_complaints.cmake" -- "${referee}" ${target})
  endif()
endforeach()
