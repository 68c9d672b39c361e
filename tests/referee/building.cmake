# Building from inside a target or a test, for the scripts in this folder.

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
