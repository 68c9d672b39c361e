# A step's executable, and the targets that need no test library: run, diff, start, challenge and
# changes.

# Sets <step>_FOLDER (the student's copy if there is one), <step>_SHOWN (the same, as it is printed),
# <step>_SOURCES and <step>_HEADERS for the caller.
function(add_step step previous)
  string(SUBSTRING ${step} 0 2 number)
  # CONFIGURE_DEPENDS makes every build notice a new copy, and files that come or go.
  file(GLOB folder CONFIGURE_DEPENDS "${WORK_DIR}/${step}")
  if(NOT folder)
    set(folder "${PROJECT_SOURCE_DIR}/steps/${step}")
  endif()
  string(REPLACE "${PROJECT_SOURCE_DIR}/" "" shown "${folder}")
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  file(GLOB headers CONFIGURE_DEPENDS "${folder}/*.hpp" "${folder}/*.h")
  list(FILTER sources EXCLUDE REGEX "/\\.[^/]*$") # Editors and macOS leave hidden files around.
  list(FILTER headers EXCLUDE REGEX "/\\.[^/]*$")
  set(${step}_FOLDER "${folder}" PARENT_SCOPE)
  set(${step}_SHOWN "${shown}" PARENT_SCOPE)
  set(${step}_SOURCES "${sources}" PARENT_SCOPE)
  set(${step}_HEADERS "${headers}" PARENT_SCOPE)

  set(fingerprint "${PROJECT_BINARY_DIR}/checks/${step}/fingerprint")
  add_custom_target(${step}_fingerprint
    COMMAND ${CMAKE_COMMAND} "-DFOLDER=${folder}" "-DOUTPUT=${fingerprint}" -P "${SCRIPTS}/fingerprint.cmake"
    BYPRODUCTS "${fingerprint}" VERBATIM)

  add_executable(${step})
  compile_from_step(${step} ${step} ${sources})
  install(TARGETS ${step} OPTIONAL)

  add_custom_target(run-${number}
    COMMAND ${CMAKE_COMMAND} -E echo "Running ${shown}"
    COMMAND ${step}
    USES_TERMINAL VERBATIM)

  foreach(action IN ITEMS diff start challenge changes)
    add_custom_target(${action}-${number}
      COMMAND ${CMAKE_COMMAND} -DACTION=${action} -DSTEP=${step} -DPREVIOUS=${previous}
              "-DWORK_DIR=${WORK_DIR}" "-DBUILD_DIR=${PROJECT_BINARY_DIR}" -P "${SCRIPTS}/copies.cmake"
      WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL VERBATIM)
  endforeach()
endfunction()

# Adds a target that only fails, and says what it lacks.
function(add_refusal target text)
  add_custom_target(${target} COMMAND ${CMAKE_COMMAND} "-DTEXT=${text}" -P "${SCRIPTS}/fail.cmake" VERBATIM)
endfunction()

# Adds sources to a target, and recompiles them whenever the text of the step changes.
function(compile_from_step target step)
  set(fingerprint "${PROJECT_BINARY_DIR}/checks/${step}/fingerprint")
  # With the fingerprint as a source, a copy that has lost all its files cannot stop the configure.
  target_sources(${target} PRIVATE ${ARGN} "${fingerprint}")
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  set_property(SOURCE ${ARGN} APPEND PROPERTY OBJECT_DEPENDS "${fingerprint}")
  add_dependencies(${target} ${step}_fingerprint)
endfunction()
