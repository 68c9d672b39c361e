set(CMAKE_OPTIMIZE_DEPENDENCIES ON) # One static library need not wait for another.

include(find_sanitizers.cmake)

# How everything in a test program is compiled. -g1 keeps line numbers and is quicker than -g;
# GCC 12's sanitizer loses some of them in DWARF 5.
add_library(check_flags INTERFACE)
target_include_directories(check_flags INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(check_flags SYSTEM INTERFACE "${DOCTEST_INCLUDE_DIR}")
target_compile_options(check_flags INTERFACE -gdwarf-4 -g1 -pipe -Wfatal-errors)
target_compile_definitions(check_flags INTERFACE _GLIBCXX_ASSERTIONS)
# From Clang 22 on, doctest 2.5 names a case after its line, so cases in two headers would collide.
target_compile_definitions(check_flags INTERFACE DOCTEST_COUNTER=__COUNTER__)
# GCC 16 warns of a frame that holds a lambda from a header of cases, which only one unit includes.
target_compile_options(check_flags INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
if(HAVE_SANITIZERS)
  target_compile_options(check_flags INTERFACE ${SANITIZERS})
  target_link_options(check_flags INTERFACE ${SANITIZERS})
  # Two ways to halve GCC's compile time: leave bad pointers to AddressSanitizer alone, and let it
  # check memory through calls instead of inline code.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(check_flags INTERFACE
      -fno-sanitize=null,alignment,vptr,pointer-overflow,nonnull-attribute
      --param=asan-instrumentation-with-call-threshold=0)
  else()
    target_compile_options(check_flags INTERFACE -fno-sanitize=function) # Clang 14 crashes with it.
  endif()
endif()

# Two more for GCC: collect garbage less often, and make no function of each std::move.
include(CheckCXXCompilerFlag)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  check_cxx_compiler_flag(-ffold-simple-inlines HAVE_FOLDING)
  target_compile_options(check_flags INTERFACE
    --param=ggc-min-heapsize=400000 $<$<BOOL:${HAVE_FOLDING}>:-ffold-simple-inlines>)
endif()

# The default linker takes over twice as long. With Clang's sanitizers, gold prints pages of warnings.
include(CheckLinkerFlag)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  check_linker_flag(CXX -fuse-ld=gold HAVE_GOLD)
  target_link_options(check_flags INTERFACE $<$<BOOL:${HAVE_GOLD}>:-fuse-ld=gold>)
endif()

# A case has 1 MB of stack. Windows sets that in the program, and macOS lets only a main thread set it.
target_link_options(check_flags INTERFACE
  "$<$<PLATFORM_ID:Windows>:LINKER:--stack,0x100000>" "$<$<PLATFORM_ID:Darwin>:LINKER:-stack_size,0x100000>")

# The parts that the student's code never calls are built without sanitizers, which is quicker.
add_library(plain_support STATIC
  platform.cpp platform_${PLATFORM}.cpp process_${PLATFORM}.cpp search_${PLATFORM}.cpp
  seed.cpp text.cpp timeline.cpp)
target_include_directories(plain_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_compile_definitions(plain_support PRIVATE HAVE_SANITIZERS=$<BOOL:${HAVE_SANITIZERS}>)
target_compile_options(plain_support PRIVATE -g0)
set_target_properties(plain_support PROPERTIES UNITY_BUILD ON)

add_library(test_main STATIC reporter.cpp)
target_include_directories(test_main SYSTEM PRIVATE "${DOCTEST_INCLUDE_DIR}")
target_compile_options(test_main PRIVATE -g0)

add_library(sanitizer_options OBJECT sanitizer_options.cpp)

add_library(test_support STATIC memory.cpp model.cpp precompiled.cpp real_clock_watch.cpp refusals.cpp testing.cpp)
target_link_libraries(test_support PUBLIC check_flags test_main plain_support)
target_precompile_headers(test_support PRIVATE precompiled.hpp)

# The linker keeps the first copy that it meets of an inline function, such as std::string's size.
# The clock comes early, so without sanitizers it would hide a read of a dead string.
add_library(checked_virtual_clock OBJECT virtual_clock_${PLATFORM}.cpp)
target_link_libraries(checked_virtual_clock PRIVATE check_flags)
