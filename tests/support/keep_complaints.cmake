# Usage: cmake -DFILE=complaints.txt -P keep_complaints.cmake -- COMMAND...
# Runs a command that is meant to fail, and saves what it prints, in English.
math(EXPR last "${CMAKE_ARGC} - 1")
foreach(index RANGE 5 ${last})
  list(APPEND command "${CMAKE_ARGV${index}}")
endforeach()
set(ENV{LC_ALL} C)
execute_process(COMMAND ${command} OUTPUT_FILE "${FILE}" ERROR_FILE "${FILE}")
