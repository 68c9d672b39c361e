# A step's checks, made from the files in its tests folder: test*.cpp and exercise_*.cpp.

set(CHECKS "${PROJECT_BINARY_DIR}/checks")

# Makes <name> both a build target and a row of `progress`. An optional argument names a CTest test.
function(add_check name step)
  if(CANNOT_CHECK)
    set(command ${CMAKE_COMMAND} "-DTEXT=${CANNOT_CHECK}" -P "${SCRIPTS}/fail.cmake")
  else()
    set(command referee ${step} ${name})
  endif()
  add_custom_target(${name} COMMAND ${command} USES_TERMINAL VERBATIM)
  add_test(NAME ${name} CONFIGURATIONS progress COMMAND ${command} --skip-if-not-started)
  set_tests_properties(${name} PROPERTIES LABELS progress SKIP_RETURN_CODE 77)
  if(ARGN)
    add_test(NAME ${ARGN} COMMAND ${command})
  endif()
  # Every check builds what it is about to run, and two builds may not share a folder.
  set_tests_properties(${name} ${ARGN} PROPERTIES FIXTURES_REQUIRED referee RESOURCE_LOCK build)
endfunction()

# Compiles a target against the student's step, with the sanitizers.
function(build_like_tests target step)
  target_include_directories(${target} PRIVATE "${CHECKS}/${step}")
  target_link_libraries(${target} PRIVATE check_flags)
  target_precompile_headers(${target} REUSE_FROM test_support)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CHECKS}/${step}")
endfunction()

# Adds checks/<step>/<name>, a test program.
function(add_test_program step name)
  add_executable(${step}_${name} EXCLUDE_FROM_ALL)
  compile_from_step(${step}_${name} ${step} ${ARGN})
  build_like_tests(${step}_${name} ${step})
  set_target_properties(${step}_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(${step}_${name} PRIVATE test_support)
endfunction()

function(add_step_checks step)
  string(SUBSTRING ${step} 0 2 number)
  file(GLOB tests CONFIGURE_DEPENDS ${step}/test*.cpp)
  file(GLOB exercises CONFIGURE_DEPENDS ${step}/exercise_?.cpp)
  add_check(check-${number} ${step} ${step})
  foreach(exercise IN LISTS exercises)
    string(REGEX REPLACE ".*_(.)\\.cpp" "\\1" letter "${exercise}")
    list(APPEND letters ${letter})
    add_check(exercise-${number}${letter} ${step})
  endforeach()
  if(CANNOT_CHECK)
    return()
  endif()

  # The tests see the student's step through step.hpp, whatever its headers are called.
  set(here "${CHECKS}/${step}")
  math(EXPR step_number ${number})
  list(TRANSFORM ${step}_HEADERS REPLACE "(.+)" "#include \"\\1\"" OUTPUT_VARIABLE includes)
  list(JOIN includes "\n" includes)
  configure_file(support/step.hpp.in "${here}/step.hpp" @ONLY)
  file(WRITE "${here}/folder" "${${step}_FOLDER}")

  set(main "${${step}_FOLDER}/main.cpp")
  set(clock "${${step}_FOLDER}/clock.cpp")
  set(others ${${step}_SOURCES})
  list(REMOVE_ITEM others "${main}" "${clock}")
  set(without_clock ${${step}_SOURCES})
  list(REMOVE_ITEM without_clock "${clock}")

  add_test_program(${step} tests ${tests} ${others})
  target_link_libraries(${step}_tests PRIVATE virtual_clock)
  add_test_program(${step} program ${without_clock})
  target_link_libraries(${step}_program PRIVATE virtual_clock)
  # Precompiled headers would cover up a missing #include.
  set_target_properties(${step}_program PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)

  # What must not compile: the compiler's complaints are kept for a test case to read. No object
  # file comes of it, so it is never up to date.
  add_library(${step}_refusals OBJECT EXCLUDE_FROM_ALL support/refusals.cpp)
  build_like_tests(${step}_refusals ${step})
  set_property(SOURCE support/refusals.cpp PROPERTY COMPILE_OPTIONS -fsyntax-only -Wno-fatal-errors)
  set_target_properties(${step}_refusals PROPERTIES EXPORT_COMPILE_COMMANDS OFF
    CXX_COMPILER_LAUNCHER "sh;${CMAKE_CURRENT_SOURCE_DIR}/support/keep_complaints.sh;${here}/refusals.txt")

  add_custom_target(build-check-${number} DEPENDS ${step}_tests ${step}_program ${step}_refusals)
  if(clock IN_LIST ${step}_SOURCES)
    add_test_program(${step} real_clock_tests "${clock}" $<TARGET_OBJECTS:${step}_tests>)
    add_dependencies(build-check-${number} ${step}_real_clock_tests)
  else()
    file(REMOVE "${here}/real_clock_tests")
  endif()

  foreach(letter exercise IN ZIP_LISTS letters exercises)
    add_test_program(${step} exercise_${letter} "${exercise}" ${others})
    target_link_libraries(${step}_exercise_${letter} PRIVATE virtual_clock)
    add_custom_target(build-exercise-${number}${letter} DEPENDS ${step}_exercise_${letter})
  endforeach()
endfunction()
