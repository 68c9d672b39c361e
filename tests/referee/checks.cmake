# The targets and CTest tests that call the referee.

set(referee "${CHECKS}/referee${CMAKE_EXECUTABLE_SUFFIX}")
set(build_referee ${CMAKE_COMMAND} "-DBUILD_DIR=${PROJECT_BINARY_DIR}" -P "${CMAKE_CURRENT_LIST_DIR}/build_referee.cmake")

if(CANNOT_CHECK)
  add_test(NAME build-the-referee COMMAND ${CMAKE_COMMAND} --build "${PROJECT_BINARY_DIR}" -t progress)
else()
  add_test(NAME build-the-referee COMMAND ${build_referee})
endif()
set_tests_properties(build-the-referee PROPERTIES FIXTURES_SETUP referee)

# The target depends on nothing, because whatever it needs has to be built under the lock.
function(add_referee_target target)
  if(CANNOT_CHECK)
    add_refusal(${target} "${CANNOT_CHECK}")
  else()
    add_custom_target(${target} COMMAND ${build_referee} COMMAND "${referee}" ${ARGN} USES_TERMINAL VERBATIM)
  endif()
endfunction()

# Makes <name> both a build target and a row of `progress`. An optional argument names a CTest test.
function(add_check name)
  add_referee_target(${name} ${name})
  add_test(NAME ${name} CONFIGURATIONS progress COMMAND "${referee}" ${name} --skip-if-not-started)
  set_tests_properties(${name} PROPERTIES LABELS progress SKIP_RETURN_CODE 77)
  if(ARGN)
    add_test(NAME ${ARGN} COMMAND "${referee}" ${name})
  endif()
  set_tests_properties(${name} ${ARGN} PROPERTIES FIXTURES_REQUIRED referee RESOURCE_LOCK build)
endfunction()

# Takes a step and the letters of its exercises.
function(add_step_checks step)
  string(SUBSTRING ${step} 0 2 number)
  add_check(check-${number} ${step})
  foreach(letter IN LISTS ARGN)
    add_check(exercise-${number}${letter})
  endforeach()
endfunction()
