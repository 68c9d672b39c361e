# One optimized program for each contender, whatever the build type, and compare.py to run them.
add_compile_options(-O3)
# Asio 1.22 does not notice by itself that Clang has standard coroutines.
add_compile_definitions(NDEBUG ASIO_HAS_CO_AWAIT ASIO_HAS_STD_COROUTINE)

add_library(bench_main OBJECT EXCLUDE_FROM_ALL main.cpp)

function(add_contender name)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(bench_${name} PRIVATE bench_main)
  set(contenders ${contenders} $<TARGET_FILE:bench_${name}> PARENT_SCOPE)
endfunction()

foreach(step IN ITEMS 05_multi_bomb_loop 09_os_events 10_million_bombs)
  string(SUBSTRING ${step} 0 2 number)
  math(EXPR step_number ${number})
  set(sources ${${step}_SOURCES})
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_contender(step_${number} course.cpp)
  compile_from_step(bench_step_${number} ${step} ${sources})
  target_include_directories(bench_step_${number} PRIVATE "${${step}_FOLDER}")
  target_compile_definitions(bench_step_${number} PRIVATE STEP=${step_number})
endforeach()

find_path(ASIO_INCLUDE_DIR asio.hpp)
set(NEWER_ASIO_INCLUDE_DIR "" CACHE PATH "A second Asio for the benchmark to measure")
if(ASIO_INCLUDE_DIR)
  add_contender(asio asio.cpp)
  add_executable(asio_bombs EXCLUDE_FROM_ALL asio_bombs.cpp)
  target_include_directories(bench_asio SYSTEM PRIVATE "${ASIO_INCLUDE_DIR}")
  target_include_directories(asio_bombs SYSTEM PRIVATE "${ASIO_INCLUDE_DIR}")
endif()
if(NEWER_ASIO_INCLUDE_DIR)
  add_contender(newer_asio asio.cpp)
  target_include_directories(bench_newer_asio SYSTEM PRIVATE "${NEWER_ASIO_INCLUDE_DIR}")
endif()

find_path(LIBUV_INCLUDE_DIR uv.h)
find_library(LIBUV_LIBRARY uv)
if(LIBUV_INCLUDE_DIR AND LIBUV_LIBRARY)
  add_contender(libuv libuv.cpp)
  target_include_directories(bench_libuv SYSTEM PRIVATE "${LIBUV_INCLUDE_DIR}")
  target_link_libraries(bench_libuv PRIVATE "${LIBUV_LIBRARY}")
endif()

set(BENCH_OPTIONS "" CACHE STRING "Options for tests/bench/compare.py, such as --samples=1")
separate_arguments(options UNIX_COMMAND "${BENCH_OPTIONS}")
add_custom_target(bench
  COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/compare.py" ${options} ${contenders}
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" USES_TERMINAL VERBATIM)
