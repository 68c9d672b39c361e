# Sets SANITIZERS to the compiler options, and HAVE_SANITIZERS to whether a program that is built
# with them runs here.
set(SANITIZERS -fsanitize=address,undefined -fno-sanitize-recover=all)

# Sets <result> to what is wrong, or to nothing. try_run would do, but it has no time limit, and on
# some systems a sanitized program hangs before main.
function(probe_sanitizers result)
  set(probe "${CMAKE_CURRENT_BINARY_DIR}/sanitizer_probe")
  set(program "${probe}/probe${CMAKE_EXECUTABLE_SUFFIX}")
  set(seconds 10)
  file(WRITE "${probe}/probe.cpp" "int main() {}\n")
  try_compile(SANITIZERS_LINK "${probe}" "${probe}/probe.cpp"
    COMPILE_DEFINITIONS ${SANITIZERS} LINK_OPTIONS ${SANITIZERS} COPY_FILE "${program}")
  if(NOT SANITIZERS_LINK)
    set(${result} "this compiler cannot link them" PARENT_SCOPE)
    return()
  endif()
  # Where the fault depends on the addresses that the kernel draws, most runs succeed.
  foreach(attempt RANGE 1 20)
    execute_process(COMMAND "${program}" TIMEOUT ${seconds} RESULT_VARIABLE ending OUTPUT_QUIET ERROR_QUIET)
    if(ending MATCHES "timeout")
      set(${result} "an empty program built with them did not end within ${seconds} seconds" PARENT_SCOPE)
      return()
    elseif(NOT ending EQUAL 0)
      set(${result} "an empty program built with them fails" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  set(${result} "" PARENT_SCOPE)
endfunction()

if(NOT DEFINED HAVE_SANITIZERS)
  message(CHECK_START "Trying the sanitizers")
  probe_sanitizers(fault)
  if(fault)
    message(CHECK_FAIL "${fault}")
    message(STATUS "The checks will run without sanitizers, so memory errors may go unseen. "
      "To try them again: cmake -B build -UHAVE_SANITIZERS")
    set(HAVE_SANITIZERS OFF CACHE INTERNAL "")
  else()
    message(CHECK_PASS "they work")
    set(HAVE_SANITIZERS ON CACHE INTERNAL "")
  endif()
endif()
