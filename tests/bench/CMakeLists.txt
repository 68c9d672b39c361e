# One optimized program for each contender, whatever the build type, and compare.py to run them.
step_named(step million_bombs)
if(NOT step OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_refusal(bench "The benchmark needs Linux.")
  return()
endif()

add_compile_options(-O3)
add_compile_definitions(NDEBUG)
add_library(bench_main OBJECT EXCLUDE_FROM_ALL main.cpp)

function(add_contender name)
  add_executable(bench_${name} EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(bench_${name} PRIVATE bench_main)
  set(contenders ${contenders} $<TARGET_FILE:bench_${name}> PARENT_SCOPE)
endfunction()

find_sources(sources "${${step}_FOLDER}")
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
foreach(start IN ITEMS spawn gather)
  add_contender(${start})
  compile_from_step(bench_${start} ${step} course.cpp ${sources})
  target_include_directories(bench_${start} PRIVATE "${${step}_FOLDER}")
  target_compile_definitions(bench_${start} PRIVATE START_BY_GATHER=$<STREQUAL:${start},gather>)
endforeach()

# An Asio with this header is recent enough. CMAKE_PREFIX_PATH says where to look.
find_path(RECENT_ASIO_INCLUDE_DIR asio/cancel_after.hpp)
if(RECENT_ASIO_INCLUDE_DIR)
  add_contender(Asio asio.cpp)
  target_include_directories(bench_Asio SYSTEM PRIVATE "${RECENT_ASIO_INCLUDE_DIR}")

  step_named(sockets sockets)
  add_executable(bench_asio_server EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/docs/libraries/asio_server.cpp")
  target_include_directories(bench_asio_server SYSTEM PRIVATE "${RECENT_ASIO_INCLUDE_DIR}")
  target_include_directories(bench_asio_server PRIVATE "${PROJECT_SOURCE_DIR}/steps/${sockets}")
  set_target_properties(bench_asio_server PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  set(asio_server --asio-server $<TARGET_FILE:bench_asio_server>)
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
string(REPLACE "${PROJECT_SOURCE_DIR}/" "" shown "${${step}_FOLDER}")
add_custom_target(bench
  COMMAND ${CMAKE_COMMAND} -E echo "Measuring ${shown}"
  COMMAND python3 "${CMAKE_CURRENT_SOURCE_DIR}/compare.py" ${options} ${contenders}
          --server $<TARGET_FILE:${step}> ${asio_server}
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" USES_TERMINAL VERBATIM)
