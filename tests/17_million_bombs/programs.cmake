function(add_random_program name folder)
  add_executable(${name} EXCLUDE_FROM_ALL "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/random_program.cpp")
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/steps/${folder}")
  target_link_libraries(${name} PRIVATE virtual_clock plain_support)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${here}")
endfunction()

# On the course's own untuned step, for corners.hpp to compare with.
step_named(untuned threads)
add_random_program(random_program ${untuned})
add_dependencies(${step}_tests random_program)

# For maintainers.sh: on this step, with the code that systems other than Linux get.
add_random_program(random_program_without_epoll ${step})
target_compile_options(random_program_without_epoll PRIVATE -U__linux__)
