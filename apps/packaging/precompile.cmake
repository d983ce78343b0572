# Precompiles <backtrack/cli.hpp> for `user_program`. GCC takes the result only where that header is a
# file's first, and no macro or flag differs, so a program means the same with it as without.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  return()
endif()
set(folder ${CMAKE_CURRENT_BINARY_DIR}/precompiled)
set(header ${folder}/backtrack/cli.hpp)
file(CONFIGURE OUTPUT ${header} CONTENT "#include \"${PROJECT_SOURCE_DIR}/apps/cli/include/backtrack/cli.hpp\"\n")
separate_arguments(flags NATIVE_COMMAND "${CMAKE_CXX_FLAGS}")
add_custom_command(OUTPUT ${header}.gch
                   COMMAND ${CMAKE_CXX_COMPILER} ${flags} -std=c++20 -O2 -Wall
                           "-D$<JOIN:$<TARGET_PROPERTY:user_program,COMPILE_DEFINITIONS>,;-D>"
                           "-I$<JOIN:$<FILTER:$<TARGET_PROPERTY:user_program,INCLUDE_DIRECTORIES>,EXCLUDE,^/usr/include$>,;-I>"
                           -MD -MF ${header}.d -x c++-header ${header} -o ${header}.gch
                   DEPFILE ${header}.d COMMAND_EXPAND_LISTS VERBATIM)
target_include_directories(user_program BEFORE PRIVATE ${folder})
set_source_files_properties(${BACKTRACK_USER_PROGRAM} PROPERTIES OBJECT_DEPENDS ${header}.gch)
