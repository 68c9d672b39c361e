configure_file(paths.hpp.in paths.hpp)

add_executable(referee
  cases.cpp check.cpp copy.cpp course.cpp diagnosis.cpp main.cpp programs.cpp progress.cpp step_judge.cpp
  strays.cpp symptoms.cpp
  archive.cpp assignment.cpp download.cpp grading.cpp hand_in.cpp sheet.cpp)
target_include_directories(referee PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(referee PRIVATE plain_support)
target_compile_options(referee PRIVATE -g0)
target_link_options(referee PRIVATE "$<$<PLATFORM_ID:Windows>:LINKER:--stack,0x4000000>") # <regex> recurses.
set_target_properties(referee PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${CHECKS}" UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# In a file and not in paths.hpp, so that judging another hand-in does not rebuild the referee.
file(CONFIGURE OUTPUT "${CHECKS}/work_dir" CONTENT "@WORK_DIR@\n" @ONLY)
