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

# Shares out the cases, oldest first, between the units tests and tests_2, and sets files_of_<unit>.
# Each unit pays for the step's headers again, so a second is made only to keep a second core busy.
function(share_out_cases step lineage)
  test_files(lasting c[ao][sr]*.hpp ${lineage})
  test_files(own test*.cpp ${step})
  set(total 0)
  foreach(file IN LISTS lasting own)
    file(SIZE "${file}" size)
    math(EXPR middle "${total} + ${size} / 2")
    list(APPEND middles ${middle})
    math(EXPR total "${total} + ${size}")
  endforeach()

  math(EXPR half "${total} / 2")
  set(files ${lasting} ${own})
  foreach(file middle IN ZIP_LISTS files middles)
    if(total LESS 26000 OR middle LESS half)
      list(APPEND older "${file}")
    else()
      list(APPEND newer "${file}")
    endif()
  endforeach()
  set(files_of_tests "${older}" PARENT_SCOPE)
  set(files_of_tests_2 "${newer}" PARENT_SCOPE)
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

# Makes <goal> build the program <name> from <source>, on the virtual clock. If a case in the files
# that follow asks for the step's own clock, the same code is also linked as real_clock_<name>.
function(add_cases goal step name source)
  find_sources(sources "${${step}_FOLDER}")
  set(clock "${${step}_FOLDER}/clock.cpp")
  set(others ${sources})
  list(REMOVE_ITEM others "${${step}_FOLDER}/main.cpp" "${clock}")
  add_test_program(${step} ${name} "${source}" ${others})
  target_link_libraries(${step}_${name} PRIVATE checked_virtual_clock)
  add_dependencies(${goal} ${step}_${name})

  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  foreach(file IN LISTS ARGN)
    file(STRINGS "${file}" asks REGEX on_the_real_clock)
    if(asks AND clock IN_LIST sources)
      add_test_program(${step} real_clock_${name} "${clock}" $<TARGET_OBJECTS:${step}_${name}>)
      add_dependencies(${goal} ${step}_real_clock_${name})
      break()
    endif()
  endforeach()
endfunction()

# What must not compile: the compiler's complaints are kept for a case to read. No object file comes
# of it, so it is never up to date.
function(add_offences step lineage)
  set(here "${CHECKS}/${step}")
  test_files(offences offences.hpp ${lineage})
  write_includes("${here}/offences.cpp" ${offences})
  add_library(${step}_offences OBJECT EXCLUDE_FROM_ALL "${here}/offences.cpp")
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
  add_dependencies(build-check-${number} ${step}_program ${step}_offences)

  share_out_cases(${step} "${lineage}")
  set(units tests)
  if(files_of_tests_2)
    list(APPEND units tests_2)
  endif()
  foreach(unit IN LISTS units)
    write_includes("${here}/${unit}.cpp" ${files_of_${unit}})
    add_cases(build-check-${number} ${step} ${unit} "${here}/${unit}.cpp" ${files_of_${unit}})
  endforeach()

  foreach(letter IN LISTS ARGN)
    set(source "${CMAKE_CURRENT_SOURCE_DIR}/${step}/exercise_${letter}.cpp")
    add_custom_target(build-exercise-${number}${letter})
    add_cases(build-exercise-${number}${letter} ${step} exercise_${letter} "${source}" "${source}")
  endforeach()

  # What the referee has to know: the folder to judge, then the programs with the cases.
  string(JOIN "\n" plan "${${step}_FOLDER}" ${units})
  file(CONFIGURE OUTPUT "${here}/plan" CONTENT "@plan@\n" @ONLY)

  test_files(extras programs.cmake ${step})
  if(extras)
    include("${extras}")
  endif()
endfunction()
