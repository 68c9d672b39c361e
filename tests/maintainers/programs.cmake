# The programs that the maintainers' scripts build.
add_executable(print_timeline EXCLUDE_FROM_ALL "${CMAKE_CURRENT_LIST_DIR}/print_timeline.cpp")
target_link_libraries(print_timeline PRIVATE plain_support)
