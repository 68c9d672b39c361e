# For maintainers.sh: this step's cases and its program under ThreadSanitizer, which cannot be mixed
# with the usual sanitizers. support/memory.cpp is left out, as its counters would hide races.
add_library(race_flags INTERFACE)
target_compile_options(race_flags INTERFACE -fsanitize=thread -g1)
target_link_options(race_flags INTERFACE -fsanitize=thread)

write_includes("${here}/races.cpp" "${CMAKE_CURRENT_LIST_DIR}/cases.hpp" "${CMAKE_CURRENT_LIST_DIR}/corners.hpp")
add_library(race_cases OBJECT EXCLUDE_FROM_ALL support/real_clock_watch.cpp support/refusals.cpp support/testing.cpp)
compile_from_step(race_cases ${step} "${here}/races.cpp")
target_include_directories(race_cases PRIVATE "${here}" ${folders} support)
target_include_directories(race_cases SYSTEM PRIVATE "${DOCTEST_INCLUDE_DIR}")
target_link_libraries(race_cases PUBLIC race_flags test_main plain_support)
set_target_properties(race_cases PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

function(add_race_program name)
  add_executable(${name} EXCLUDE_FROM_ALL)
  compile_from_step(${name} ${step} ${ARGN})
  target_link_libraries(${name} PRIVATE race_flags)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${here}" EXPORT_COMPILE_COMMANDS OFF)
endfunction()

find_sources(step_sources "${${step}_FOLDER}")
add_race_program(races_in_main ${step_sources})
list(FILTER step_sources INCLUDE REGEX "/clock\\.cpp$") # A copy that lacks it must not stop the configure.
add_race_program(races_on_the_real_clock ${step_sources})
add_race_program(races_on_the_virtual_clock)
target_sources(races_on_the_virtual_clock PRIVATE support/virtual_clock_posix.cpp)
target_link_libraries(races_on_the_real_clock PRIVATE race_cases)
target_link_libraries(races_on_the_virtual_clock PRIVATE race_cases)
