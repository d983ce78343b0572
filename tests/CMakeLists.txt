find_package(GTest CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
include(GoogleTest)

# Tests are built for compile time, not speed.
add_compile_options($<$<CONFIG:Release>:-O1>)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
set(folders framework problems pictures apps)
if(WIN32)
  # The tests of the programs need a POSIX shell. .ci/run lends them the Windows programs instead.
  list(REMOVE_ITEM folders apps)
  list(FILTER sources EXCLUDE REGEX shell.cpp)
endif()
add_library(test_support STATIC ${sources})
target_include_directories(test_support PUBLIC . ../problems/src ../apps/cli/src)
target_compile_definitions(test_support PRIVATE BACKTRACK_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                BACKTRACK_BINARY_DIR="${PROJECT_BINARY_DIR}"
                                                BACKTRACK_COMPILER="${CMAKE_CXX_COMPILER}")
target_link_libraries(test_support PUBLIC GTest::gmock GTest::gtest_main backtrack::framework)

# One program for each folder. `BACKTRACK_TEST_FILTER` picks source files, for a quick build.
set(BACKTRACK_TEST_FILTER "" CACHE STRING "Build only the test files that match this expression")
foreach(folder IN LISTS folders)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  list(FILTER sources INCLUDE REGEX ".*(${BACKTRACK_TEST_FILTER}.)")
  add_executable(${folder}_tests ${sources} support/files.hpp)
  set_target_properties(${folder}_tests PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${folder}_tests PRIVATE test_support)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 600)
endforeach()

find_package(hwy CONFIG REQUIRED)
target_link_libraries(problems_tests PRIVATE backtrack::problems hwy::hwy)
target_link_libraries(pictures_tests PRIVATE backtrack::pictures)
target_include_directories(pictures_tests PRIVATE ../apps/pictures/src)
if(WIN32)
  return()
endif()
target_sources(apps_tests PRIVATE apps/manual_snippets.cpp fuzzers/parsers.cpp fuzzers/stored_words.cpp
                                  ../apps/backtrack/bundle/shrink.cpp)
target_link_libraries(apps_tests PRIVATE backtrack::cli fmt::fmt)
# These two mostly wait for other programs.
target_compile_options(test_support PRIVATE -O0)
target_compile_options(apps_tests PRIVATE -O0)
get_property(examples GLOBAL PROPERTY backtrack_examples)
add_executable(released_command fixtures/released_command.cpp)
target_link_libraries(released_command PRIVATE backtrack::cli)
target_compile_options(released_command PRIVATE -O0)
add_dependencies(apps_tests backtrack fzn-backtrack released_command ${examples})

if(TARGET python_module)
  file(GLOB python_tests CONFIGURE_DEPENDS python/test_*.py)
  foreach(source IN LISTS python_tests)
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME Python.${name} COMMAND ${BACKTRACK_PYTHON} -B -m pytest -q ${source})
    set_tests_properties(Python.${name} PROPERTIES TIMEOUT 600
                         ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
    if(APPLE)  # Homebrew has no pytest for the interpreter to import
      set_tests_properties(Python.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "No module named pytest")
    endif()
  endforeach()
endif()
