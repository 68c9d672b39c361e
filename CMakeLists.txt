cmake_minimum_required(VERSION 3.22)
project(ticking-bombs VERSION 2.1.0 LANGUAGES CXX)

# Two commands may notice a new file at the same moment. One configures, and then the other.
file(LOCK "${PROJECT_BINARY_DIR}/configure.lock")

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
find_package(Threads REQUIRED)
link_libraries(Threads::Threads)
if(MINGW)
  add_link_options(-static) # Or a program starts only where the compiler's DLLs are on the PATH.
endif()

# These warnings stop the build, since each means a coroutine that silently does not run.
if(MSVC)
  add_compile_options(/W4 /we4834 /we4715)
else()
  add_compile_options(-Wall -Wextra -Werror=unused-result -Werror=return-type)
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    add_compile_options(-Werror=unused-value) # Its name for a discarded temporary.
  endif()
endif()

include(steps/cmake/files.cmake)
include(steps/cmake/work_dir.cmake)
include(steps/cmake/targets.cmake)

enable_testing()
add_subdirectory(steps)
add_subdirectory(tests)
add_subdirectory(docs)
