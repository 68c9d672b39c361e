# Building from inside a target or a test, for the scripts in this folder.
include("${CMAKE_CURRENT_LIST_DIR}/../../steps/cmake/files.cmake")

# A compiler or linker that is killed can leave an empty file, which Make takes for up to date. This
# removes those that match the patterns, in and below <folder>.
function(remove_empty_files folder)
  find_files(files GLOB_RECURSE "${folder}" ${ARGN})
  foreach(file IN LISTS files)
    file(SIZE "${folder}/${file}" size)
    if(size EQUAL 0)
      file(REMOVE "${folder}/${file}")
    endif()
  endforeach()
endfunction()

# Sets <result> to the most jobs that a build may run at once: the -j of the Make that started this
# script, or else CMAKE_BUILD_PARALLEL_LEVEL, or else the number of cores.
function(job_limit result)
  if(" $ENV{MAKEFLAGS}" MATCHES " -j([1-9][0-9]*)")
    set(jobs ${CMAKE_MATCH_1})
  elseif("$ENV{CMAKE_BUILD_PARALLEL_LEVEL}" MATCHES "^[1-9][0-9]*$")
    set(jobs ${CMAKE_MATCH_0})
  else()
    cmake_host_system_information(RESULT jobs QUERY NUMBER_OF_LOGICAL_CORES)
  endif()
  set(${result} ${jobs} PARENT_SCOPE)
endfunction()

# Builds the targets that follow <folder>. If that fails, prints the log and stops the script.
function(build_quietly folder)
  job_limit(jobs)
  execute_process(RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log COMMAND
    "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS "GNUMAKEFLAGS=--output-sync --keep-going --no-print-directory"
    LC_ALL=C # The diagnosis reads the compiler's English.
    "${CMAKE_COMMAND}" --build "${folder}" --parallel ${jobs} -t ${ARGN})
  if(failed)
    message("${log}")
    message(FATAL_ERROR "Could not build ${ARGN}.")
  endif()
endfunction()
