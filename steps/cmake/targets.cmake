# Kinds of target that the steps, the tests and the docs all make.

# Adds a target that only fails, and says what it lacks.
function(add_refusal target text)
  add_custom_target(${target} VERBATIM
    COMMAND ${CMAKE_COMMAND} "-DTEXT=${text}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fail.cmake")
endfunction()

# Sets the global property <program>_HAS_NEW_NAMES if the folder's files are not those of the last
# configure. They are noted in a file, since a configure that waited for another has an old cache.
function(note_file_names program folder)
  find_sources(sources "${folder}")
  find_headers(headers "${folder}")
  set(note "${PROJECT_BINARY_DIR}/checks/${program}/file_names")
  set(noted "")
  if(EXISTS "${note}")
    file(READ "${note}" noted)
  endif()
  if(NOT noted STREQUAL "${sources};${headers}")
    file(WRITE "${note}" "${sources};${headers}")
    set_property(GLOBAL PROPERTY ${program}_HAS_NEW_NAMES ON)
  endif()
endfunction()

# Adds a program made of the sources in <folder>, as run-NN and run-FOLDER build it.
function(add_program program folder)
  set(fingerprint "${PROJECT_BINARY_DIR}/checks/${program}/fingerprint")
  add_custom_target(${program}_fingerprint
    COMMAND ${CMAKE_COMMAND} "-DFOLDER=${folder}" "-DOUTPUT=${fingerprint}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/fingerprint.cmake"
    BYPRODUCTS "${fingerprint}" VERBATIM)
  # A source that several targets share waits for it in all of them, and Make has no rule for it.
  if(NOT EXISTS "${fingerprint}")
    file(WRITE "${fingerprint}" "")
  endif()

  note_file_names(${program} "${folder}")
  find_sources(sources "${folder}")
  add_executable(${program})
  compile_from_step(${program} ${program} ${sources})
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
endfunction()

# Adds <target>: the step's program in <folder>, with the virtual clock in place of its clock.cpp.
function(add_virtual_program target step folder)
  find_sources(sources "${folder}")
  list(REMOVE_ITEM sources "${folder}/clock.cpp")
  add_executable(${target} EXCLUDE_FROM_ALL)
  compile_from_step(${target} ${step} ${sources})
  target_link_libraries(${target} PRIVATE virtual_clock)
endfunction()

# Adds sources to a target, and recompiles them whenever the text of the step changes.
function(compile_from_step target step)
  set(fingerprint "${PROJECT_BINARY_DIR}/checks/${step}/fingerprint")
  # With the fingerprint as a source, a copy that has lost all its files cannot stop the configure.
  target_sources(${target} PRIVATE ${ARGN} "${fingerprint}")
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  set_property(SOURCE ${ARGN} APPEND PROPERTY OBJECT_DEPENDS "${fingerprint}")
  add_dependencies(${target} ${step}_fingerprint)

  # Make keeps a list of the files that it has seen. A name there that it misreads, such as one with
  # a % in it, would stop every later build, even after the file was renamed.
  get_property(has_new_names GLOBAL PROPERTY ${step}_HAS_NEW_NAMES)
  if(has_new_names)
    file(REMOVE_RECURSE "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir")
  endif()
endfunction()

# Sets <result> to the step with this name, such as 04_nested_bomb for nested_bomb.
function(step_named result name)
  set(steps ${STEPS})
  list(FILTER steps INCLUDE REGEX "^[0-9]+_${name}$")
  set(${result} "${steps}" PARENT_SCOPE)
endfunction()
