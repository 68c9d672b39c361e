# The programs that a step's checks run, all in checks/<step>/. docs/maintaining.md says which files
# of a tests folder go into them. A step's lineage is that step and all before it, oldest first.

option(STRICT_CHECKS "Also hold the steps to promises that older copies of them do not keep" OFF)

# Sets <result> to the files that match <pattern> in the tests folders of the given steps.
function(test_files result pattern)
  find_files(files GLOB "${CMAKE_CURRENT_SOURCE_DIR}" [0-9][0-9]_*/${pattern})
  list(JOIN ARGN "|" steps)
  list(FILTER files INCLUDE REGEX "^(${steps})/")
  list(TRANSFORM files PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
  set(${result} "${files}" PARENT_SCOPE)
endfunction()

function(include_lines result)
  list(TRANSFORM ARGN REPLACE "(.+)" "#include \"\\1\"" OUTPUT_VARIABLE lines)
  list(JOIN lines "\n" lines)
  set(${result} "${lines}" PARENT_SCOPE)
endfunction()

# Writes a file that only includes others.
function(write_includes path)
  include_lines(lines ${ARGN})
  file(CONFIGURE OUTPUT "${path}" CONTENT "// Written by CMake.\n@lines@\n" @ONLY)
endfunction()

# The tests see the student's step through step.hpp, whatever its headers are called.
function(write_step_headers step lineage)
  set(here "${CHECKS}/${step}")
  list(TRANSFORM lineage REPLACE "^[0-9]+_(.*)" "#define SINCE_\\1" OUTPUT_VARIABLE since)
  list(JOIN since "\n" since)
  find_headers(headers "${${step}_FOLDER}")
  include_lines(includes ${headers})
  configure_file(support/step.hpp.in "${here}/step.hpp" @ONLY)

  test_files(helpers helpers.hpp ${lineage})
  write_includes("${here}/inherited_helpers.hpp" ${helpers})
endfunction()

# Adds checks/<step>/<name>, a test program.
function(add_test_program step name)
  add_executable(${step}_${name} EXCLUDE_FROM_ALL)
  compile_from_step(${step}_${name} ${step} ${ARGN})
  target_link_libraries(${step}_${name} PRIVATE ${step}_flags test_support sanitizer_options)
  target_precompile_headers(${step}_${name} REUSE_FROM test_support)
  set_target_properties(${step}_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${CHECKS}/${step}")
endfunction()

# Adds the program <name>, which runs the cases in the files that follow on the virtual clock. If one
# of them asks for the step's own clock, the same code is also linked as real_clock_<name>. Appends
# the names of these programs to the list <stage>.
function(add_cases stage step name)
  set(source "${ARGN}")
  if(NOT name MATCHES "^exercise")
    set(source "${CHECKS}/${step}/${name}.cpp")
    write_includes("${source}" ${ARGN})
  endif()
  find_sources(sources "${${step}_FOLDER}")
  set(clock "${${step}_FOLDER}/clock.cpp")
  set(others ${sources})
  list(REMOVE_ITEM others "${${step}_FOLDER}/main.cpp" "${clock}")
  add_test_program(${step} ${name} "${source}" ${others})
  target_link_libraries(${step}_${name} PRIVATE checked_virtual_clock)
  list(APPEND ${stage} ${name})

  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  foreach(file IN LISTS ARGN)
    file(STRINGS "${file}" asks REGEX on_the_real_clock)
    if(asks AND clock IN_LIST sources)
      add_test_program(${step} real_clock_${name} "${clock}" $<TARGET_OBJECTS:${step}_${name}>)
      list(APPEND ${stage} real_clock_${name})
      break()
    endif()
  endforeach()
  set(${stage} ${${stage}} PARENT_SCOPE)
endfunction()

# A stage is a list of programs that the referee builds side by side, through the target
# <step>_stage_<stage>. The target <goal> builds them too.
function(add_stage goal step stage)
  list(JOIN ARGN "\n" lines)
  file(CONFIGURE OUTPUT "${CHECKS}/${step}/${stage}.stage" CONTENT "@lines@" @ONLY)
  if(ARGN)
    list(TRANSFORM ARGN PREPEND ${step}_ OUTPUT_VARIABLE programs)
    add_custom_target(${step}_stage_${stage})
    add_dependencies(${step}_stage_${stage} ${programs})
    if(goal)
      add_dependencies(${goal} ${programs})
    endif()
  endif()
endfunction()

# The step's own cases are one program, `tests`. If that does not compile, the referee tries `idea`,
# which leaves out the corners.
function(add_own_cases goal step)
  test_files(lasting cases*.hpp ${step})
  test_files(corners corners*.hpp ${step})
  test_files(passing test*.cpp ${step})
  set(files ${lasting} ${corners} ${passing})
  set(own "")
  add_cases(own ${step} tests ${files})
  add_stage(${goal} ${step} own ${own} program offences)

  set(idea_files ${files})
  list(FILTER idea_files EXCLUDE REGEX "corners[^/]*$")
  set(idea "")
  if(NOT idea_files STREQUAL files)
    add_cases(idea ${step} idea ${idea_files})
  endif()
  add_stage("" ${step} idea ${idea})
endfunction()

# The lasting cases of the steps that follow <step>. A program has to compile the step's headers
# again, so there are only two, one for each of two cores, and the steps are dealt out in turn.
function(add_inherited_cases goal step)
  set(turn 1)
  foreach(earlier IN LISTS ARGN)
    test_files(lasting cases*.hpp ${earlier})
    test_files(corners corners*.hpp ${earlier})
    list(APPEND files_${turn} ${lasting} ${corners})
    math(EXPR turn "3 - ${turn}")
  endforeach()
  set(inherited "")
  foreach(turn IN ITEMS 1 2)
    if(files_${turn})
      add_cases(inherited ${step} inherited_${turn} ${files_${turn}})
    endif()
  endforeach()
  add_stage(${goal} ${step} inherited ${inherited})
endfunction()

# What must not compile: the compiler's complaints are kept for a case to read. No object file comes
# of it, so it is never up to date.
function(add_offences step lineage)
  set(here "${CHECKS}/${step}")
  test_files(offences offences.hpp ${lineage})
  write_includes("${here}/offences.cpp" ${offences})
  add_library(${step}_offences OBJECT EXCLUDE_FROM_ALL)
  compile_from_step(${step}_offences ${step} "${here}/offences.cpp")
  target_link_libraries(${step}_offences PRIVATE ${step}_flags)
  target_precompile_headers(${step}_offences REUSE_FROM test_support)
  set_property(SOURCE "${here}/offences.cpp" PROPERTY COMPILE_OPTIONS
    -fsyntax-only -Wno-fatal-errors -fdiagnostics-color=never
    "$<$<CXX_COMPILER_ID:Clang,AppleClang>:-ferror-limit=0;-Qunused-arguments>")
  set(launcher "${CMAKE_COMMAND}" "-DFILE=${here}/complaints.txt"
    -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/keep_complaints.cmake" --)
  set_target_properties(${step}_offences PROPERTIES EXPORT_COMPILE_COMMANDS OFF CXX_COMPILER_LAUNCHER "${launcher}")
endfunction()

# Adds build-check-NN, and build-exercise-NNa for each of the letters that follow the lineage.
function(add_test_programs step lineage)
  string(SUBSTRING ${step} 0 2 number)
  set(here "${CHECKS}/${step}")

  # Newest first, so that the nearest dialect.hpp wins.
  list(TRANSFORM lineage PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" OUTPUT_VARIABLE folders)
  list(REVERSE folders)
  add_library(${step}_flags INTERFACE)
  target_include_directories(${step}_flags INTERFACE "${here}" ${folders})
  target_link_libraries(${step}_flags INTERFACE check_flags)
  write_step_headers(${step} "${lineage}")

  # With no precompiled headers, which would cover up a missing #include.
  add_virtual_program(${step}_program ${step} "${${step}_FOLDER}")
  target_link_libraries(${step}_program PRIVATE check_flags sanitizer_options)
  set_target_properties(${step}_program PROPERTIES OUTPUT_NAME program RUNTIME_OUTPUT_DIRECTORY "${here}")

  add_offences(${step} "${lineage}")
  add_custom_target(build-check-${number})
  add_own_cases(build-check-${number} ${step})
  set(earlier ${lineage})
  list(POP_BACK earlier)
  add_inherited_cases(build-check-${number} ${step} ${earlier})

  foreach(letter IN LISTS ARGN)
    set(programs "")
    add_cases(programs ${step} exercise_${letter} "${CMAKE_CURRENT_SOURCE_DIR}/${step}/exercise_${letter}.cpp")
    add_custom_target(build-exercise-${number}${letter})
    add_stage(build-exercise-${number}${letter} ${step} exercise_${letter} ${programs})
  endforeach()
  set(folder "${${step}_FOLDER}")
  file(CONFIGURE OUTPUT "${here}/folder" CONTENT "@folder@\n" @ONLY) # What the referee is to judge.

  test_files(extras programs.cmake ${step})
  if(extras)
    include("${extras}")
  endif()
endfunction()
