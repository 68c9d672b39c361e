cmake_minimum_required(VERSION 3.22)
project(ticking-bombs VERSION 1.0.0 LANGUAGES CXX)

set(WORK_DIR "${PROJECT_SOURCE_DIR}/work" CACHE PATH "Where the student's copies of the steps are")
cmake_path(ABSOLUTE_PATH WORK_DIR BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" NORMALIZE)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Debug CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set_property(GLOBAL PROPERTY TARGET_MESSAGES OFF)

include(CheckCXXSourceCompiles)
check_cxx_source_compiles("#include <coroutine>\nint main() { return std::coroutine_handle<>{} ? 1 : 0; }"
  HAVE_COROUTINES)
if(NOT HAVE_COROUTINES)
  unset(HAVE_COROUTINES CACHE)
  message(FATAL_ERROR
    "${CMAKE_CXX_COMPILER} has no C++20 coroutines. Install GCC 11 or Clang 14, or a later one, "
    "delete the build folder, and name the compiler: CXX=g++-11 cmake -B build")
endif()
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(poll poll.h HAVE_POLL)

# Two warnings stop the build, since each means a coroutine that silently does not run.
if(MSVC)
  add_compile_options(/W4 /we4834 /we4715)
else()
  add_compile_options(-Wall -Wextra -Werror=unused-result -Werror=return-type)
endif()

set(SCRIPTS "${PROJECT_SOURCE_DIR}/tests/support/cmake")
include("${SCRIPTS}/step_targets.cmake")

file(GLOB folders RELATIVE "${PROJECT_SOURCE_DIR}/steps" CONFIGURE_DEPENDS steps/[0-9][0-9]_*)
set(STEPS "")
foreach(step IN LISTS folders)
  if(step STRGREATER "09" AND NOT HAVE_POLL)
    message(STATUS "Skipping ${step}: it needs poll(), which this system lacks")
  else()
    add_step(${step} "${previous}")
    list(APPEND STEPS ${step})
    set(previous ${step})
  endif()
endforeach()

if(TARGET 10_million_bombs)
  target_compile_options(10_million_bombs PRIVATE -O3) # It reports its own speed.
endif()

add_custom_target(welcome
  COMMAND ${CMAKE_COMMAND} -E echo "To build this loop yourself, open docs/lessons/01_generator_scheduler.md"
  VERBATIM)
add_dependencies(welcome run-05)

enable_testing()
add_subdirectory(tests)
add_subdirectory(docs)

# The handout. It lists what to take, so that no build folder or homework can slip in.
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME ${PROJECT_NAME})
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_INSTALLED_DIRECTORIES "")
foreach(folder IN ITEMS steps tests docs)
  list(APPEND CPACK_SOURCE_INSTALLED_DIRECTORIES "${PROJECT_SOURCE_DIR}/${folder}" /${folder})
endforeach()
set(CPACK_SOURCE_IGNORE_FILES /__pycache__/)
set(CPACK_PRE_BUILD_SCRIPTS "${SCRIPTS}/handout.cmake")
include(CPack)
