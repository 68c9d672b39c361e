# Brings the referee in BUILD_DIR up to date. Two builds may not share a folder, so this takes the
# lock that the referee holds while it builds and runs a check.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/../../steps/cmake/files.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/building.cmake")

file(LOCK "${BUILD_DIR}/checks/lock")

# A compiler or linker that is killed can leave an empty file, which Make takes for up to date.
find_files(made GLOB_RECURSE "${BUILD_DIR}/tests" *.o *.obj *.a *.?ch)
list(TRANSFORM made PREPEND tests/)
find_files(programs GLOB "${BUILD_DIR}" checks/referee* checks/[0-9]*/*)
list(FILTER programs INCLUDE REGEX "/(referee|program|[a-z_]*(tests|idea|inherited_.|exercise_.))(\\.exe)?$")
foreach(file IN LISTS made programs)
  file(SIZE "${BUILD_DIR}/${file}" size)
  if(size EQUAL 0)
    file(REMOVE "${BUILD_DIR}/${file}")
  endif()
endforeach()

if(NOT EXISTS "${BUILD_DIR}/checks/referee" AND NOT EXISTS "${BUILD_DIR}/checks/referee.exe")
  message("Building the checker. Only the first check takes this long.")
endif()
build_quietly("${BUILD_DIR}" referee)
