# Writes the course to ARCHIVE.tar.gz in BUILD_DIR, as the folder NAME, with or without its SOLUTIONS.
# Without them it is the handout, which lacks the maintainers' scripts too.
# Runs in the project's root. It lists what to take, so that no build folder or homework can slip in.
# CPack would do, but it reads the path of a course in "cpp [2027]" as a pattern, and silently leaves
# the folders out.
cmake_minimum_required(VERSION 3.22)
include(steps/cmake/files.cmake)
include(docs/handout/solutions.cmake)

find_files(pages GLOB "${CMAKE_CURRENT_SOURCE_DIR}" README.md CHANGELOG.md)
set(stage "${BUILD_DIR}/package/${ARCHIVE}")
file(REMOVE_RECURSE "${stage}")
file(COPY steps tests docs ${pages} CMakeLists.txt CMakePresets.json Doxyfile
  .clang-format .devcontainer .gitignore DESTINATION "${stage}/${NAME}"
  REGEX "/(__pycache__|\\.[^/]*\\.sw.|#[^/]*#|[^/]*(~|\\.orig|\\.rej|\\.bak))$" EXCLUDE) # A backup may hold a solution.
if(NOT SOLUTIONS)
  remove_solutions("${stage}/${NAME}")
  find_files(for_maintainers GLOB "${stage}/${NAME}" tests/maintainers tests/*/maintainers.sh docs/tools)
  foreach(path IN LISTS for_maintainers)
    file(REMOVE_RECURSE "${stage}/${NAME}/${path}")
  endforeach()
endif()
execute_process(COMMAND "${CMAKE_COMMAND}" -E tar czf "${BUILD_DIR}/${ARCHIVE}.tar.gz" "${NAME}"
  WORKING_DIRECTORY "${stage}" COMMAND_ERROR_IS_FATAL ANY)
message("Wrote ${BUILD_DIR}/${ARCHIVE}.tar.gz")
