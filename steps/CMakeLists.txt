# Each step's executable, and the targets that need no test library: run, diff, start, challenge and
# changes. For the tests and the docs it sets:
#   STEPS           the steps that this system can build, such as 04_nested_bomb
#   <step>_FOLDER   the student's copy if there is one, and the folder here if not
#   <step>_OPTIONS  the compiler options that the step asks for
#   <step>_NEEDS_POSIX  whether it does

function(add_run_target target program folder)
  string(REPLACE "${PROJECT_SOURCE_DIR}/" "" shown "${folder}")
  add_custom_target(${target}
    COMMAND ${CMAKE_COMMAND} -E echo "Running ${shown}"
    COMMAND ${program}
    WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" USES_TERMINAL VERBATIM)
endfunction()

function(add_step step previous folder)
  string(SUBSTRING ${step} 0 2 number)
  add_program(${step} "${folder}")
  target_compile_options(${step} PRIVATE ${OPTIONS})
  install(TARGETS ${step} OPTIONAL)
  add_run_target(run-${number} ${step} "${folder}")

  foreach(action IN ITEMS diff start challenge changes)
    add_custom_target(${action}-${number}
      COMMAND ${CMAKE_COMMAND} -DACTION=${action} -DSTEP=${step} -DPREVIOUS=${previous}
              "-DWORK_DIR=${WORK_DIR}" "-DBUILD_DIR=${PROJECT_BINARY_DIR}" -P steps/cmake/copies.cmake
      WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL VERBATIM)
  endforeach()
endfunction()

function(skip_step step)
  string(SUBSTRING ${step} 0 2 number)
  foreach(action IN ITEMS run start challenge check)
    add_refusal(${action}-${number} "${step} needs POSIX. On Windows, use WSL2: see docs/setup.md")
  endforeach()
endfunction()

# Adds run-FOLDER for each program of the student's own, and lists them for `progress`.
function(add_own_programs)
  find_files(folders GLOB "${WORK_DIR}" */main.cpp)
  list(TRANSFORM folders REPLACE "/main\\.cpp$" "")
  list(REMOVE_ITEM folders ${all_steps})
  foreach(folder IN LISTS folders)
    string(REGEX REPLACE "[^A-Za-z0-9_.+-]+" "_" name "${folder}") # All that a target may have.
    while(TARGET run-${name})
      string(APPEND name _)
    endwhile()
    add_program(own-${name} "${WORK_DIR}/${folder}")
    set_target_properties(own-${name} PROPERTIES EXCLUDE_FROM_ALL ON SOURCE_FOLDER "${WORK_DIR}/${folder}")
    set_property(GLOBAL APPEND PROPERTY OWN_PROGRAMS ${name}) # For replay-FOLDER.
    add_run_target(run-${name} own-${name} "${WORK_DIR}/${folder}")
    string(APPEND listing "run-${name} ${folder}\n")
  endforeach()
  file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/checks/own_programs" CONTENT "@listing@" @ONLY)
endfunction()

include(CheckCXXSymbolExists)
check_cxx_symbol_exists(poll poll.h HAVE_POLL)

find_files(all_steps GLOB "${CMAKE_CURRENT_SOURCE_DIR}" [0-9][0-9]_*)
find_files(copies GLOB "${WORK_DIR}" [0-9][0-9]_*)
foreach(step IN LISTS all_steps)
  if(step MATCHES "_os_events$")
    set(NEEDS_POSIX ON) # From here on.
  endif()
  set(OPTIONS "")
  if(step MATCHES "_million_bombs$")
    set(OPTIONS -O3) # It reports its own speed.
  endif()
  if(NEEDS_POSIX AND NOT HAVE_POLL)
    message(STATUS "Skipping ${step}: it needs POSIX, which this system lacks")
    skip_step(${step})
    continue()
  endif()

  set(folder "${CMAKE_CURRENT_SOURCE_DIR}/${step}")
  if(step IN_LIST copies)
    set(folder "${WORK_DIR}/${step}")
  endif()
  add_step(${step} "${previous}" "${folder}")
  set(${step}_FOLDER "${folder}" PARENT_SCOPE)
  set(${step}_OPTIONS "${OPTIONS}" PARENT_SCOPE)
  set(${step}_NEEDS_POSIX "${NEEDS_POSIX}" PARENT_SCOPE)
  list(APPEND STEPS ${step})
  set(previous ${step})
endforeach()
set(STEPS ${STEPS} PARENT_SCOPE)
add_own_programs()

list(GET STEPS 0 first_step)
step_named(showpiece multi_bomb_loop)
string(SUBSTRING ${showpiece} 0 2 number)
add_custom_target(welcome VERBATIM
  COMMAND ${CMAKE_COMMAND} -E echo "To build this loop yourself, open docs/lessons/${first_step}.md")
add_dependencies(welcome run-${number})
