# The targets replay-NN and replay-FOLDER, and site-replays for the pages that go into the site.
find_program(GDB gdb)
find_files(tools GLOB_RECURSE "${CMAKE_CURRENT_SOURCE_DIR}" *.py *.js *.css *.html)
set(make_page ${RUN_MODULE} docs.replay.make_page)

# The program as run-NN builds it, but on the virtual clock, and for the debugger in any build type.
function(add_recorded_program target step folder)
  add_virtual_program(${target} ${step} "${folder}")
  target_compile_options(${target} PRIVATE ${${step}_OPTIONS} -O0 -g)
  target_link_libraries(${target} PRIVATE blocking_sleeps)
endfunction()

function(add_replay step number folder)
  set(page "${PROJECT_BINARY_DIR}/replay-${number}.html")
  add_recorded_program(${step}_replayed ${step} "${folder}")
  # First of all, or a compile error would leave the old page looking new.
  add_custom_target(${step}_old_replay COMMAND ${CMAKE_COMMAND} -E rm -f "${page}" VERBATIM)
  add_dependencies(${step}_replayed ${step}_old_replay)
  add_custom_target(replay-${number}
    COMMAND ${make_page} $<TARGET_FILE:${step}_replayed> "${folder}" "${page}"
    USES_TERMINAL VERBATIM)
endfunction()

# The site's replay is always of the step in steps/. A busy machine must not cut it short.
function(add_site_replay step page)
  set(original "${PROJECT_SOURCE_DIR}/steps/${step}")
  add_recorded_program(${step}_on_site ${step} "${original}")
  add_custom_command(OUTPUT "${page}"
    COMMAND ${make_page} $<TARGET_FILE:${step}_on_site> "${original}" "${page}"
            --lesson=page_${step}.html --seconds=300
    DEPENDS ${step}_on_site ${tools} VERBATIM)
endfunction()

if(PYTHON AND GDB AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_library(blocking_sleeps OBJECT EXCLUDE_FROM_ALL blocking_sleeps.cpp)
  target_include_directories(blocking_sleeps PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")
else()
  set(lack "A replay needs Linux, gdb and Python: sudo apt install gdb python3 && cmake -B build")
endif()

foreach(step IN LISTS STEPS)
  string(SUBSTRING ${step} 0 2 number)
  if(${step}_NEEDS_POSIX)
    add_refusal(replay-${number} "This step has no replay: the recorder waits for no input and follows only the main thread.")
  elseif(lack)
    add_refusal(replay-${number} "${lack}")
  else()
    add_replay(${step} ${number} "${${step}_FOLDER}")
    add_site_replay(${step} "${SITE}/replay-${number}.html")
    list(APPEND pages "${SITE}/replay-${number}.html")
  endif()
endforeach()

get_property(own_programs GLOBAL PROPERTY OWN_PROGRAMS)
foreach(name IN LISTS own_programs)
  if(lack)
    add_refusal(replay-${name} "${lack}")
  else()
    get_target_property(folder own-${name} SOURCE_FOLDER)
    add_replay(own-${name} ${name} "${folder}")
    # The program may have a now or a block_for of its own, outside clock.cpp. That one is used.
    target_link_options(own-${name}_replayed PRIVATE LINKER:--allow-multiple-definition)
  endif()
endforeach()

add_custom_target(site-replays DEPENDS ${pages})
