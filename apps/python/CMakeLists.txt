# The Python package. It is laid out in python/ of the build folder, where PYTHONPATH can find it.

# FindPython would keep the headers of the interpreter before.
if(DEFINED CACHE{backtrack_last_python} AND NOT backtrack_last_python STREQUAL BACKTRACK_PYTHON)
  get_cmake_property(found CACHE_VARIABLES)
  list(FILTER found INCLUDE REGEX "^_Python_")
  foreach(name IN LISTS found)
    unset(${name} CACHE)
  endforeach()
endif()
set(backtrack_last_python ${BACKTRACK_PYTHON} CACHE INTERNAL "")
set(Python_EXECUTABLE ${BACKTRACK_PYTHON})
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
set(PYBIND11_NOPYTHON ON)
find_package(pybind11 2.10 CONFIG REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/backtrack)
file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/backtrack
     backtrack/*.py backtrack/*.pyi backtrack/py.typed)
file(MAKE_DIRECTORY ${package}/csp)
foreach(file IN LISTS files)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/backtrack/${file} ${package}/${file} SYMBOLIC COPY_ON_ERROR)
endforeach()

# The bindings are built for compile time. Only the problems in `native` have search loops.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
file(GLOB native CONFIGURE_DEPENDS src/native/*.cpp)
add_library(python_native OBJECT ${native})
Python_add_library(python_module MODULE WITH_SOABI ${sources} $<TARGET_OBJECTS:python_native>)
target_compile_options(python_native PRIVATE $<$<CONFIG:Release>:-O2>)
target_compile_options(python_module PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(python_native python_module PROPERTIES UNITY_BUILD_BATCH_SIZE 0 OPTIMIZE_DEPENDENCIES ON
                      POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
set_target_properties(python_module PROPERTIES OUTPUT_NAME _engine LIBRARY_OUTPUT_DIRECTORY $<1:${package}>)
foreach(target python_native python_module)
  target_include_directories(${target} PRIVATE src ../cli/include ../cli/src)
endforeach()
target_compile_definitions(python_module PRIVATE BACKTRACK_VERSION="${PROJECT_VERSION}")

# It takes the file of the command-line library, whose target would bring every problem along.
target_link_libraries(python_native PRIVATE queens_problems backtrack::framework)
target_link_libraries(python_module PRIVATE pybind11::headers $<TARGET_FILE:backtrack_cli> queens_problems
                                            backtrack::pictures backtrack::framework ${cli_libraries})

# A wheel holds every shared library that the module needs, but for those that any system has.
if(SKBUILD)
  set(origin $ORIGIN)
  if(APPLE)
    set(origin @loader_path)
  endif()
  set_target_properties(python_module PROPERTIES INSTALL_RPATH ${origin}/libraries)
  install(TARGETS python_module RUNTIME_DEPENDENCY_SET needed LIBRARY DESTINATION backtrack)
  install(RUNTIME_DEPENDENCY_SET needed DESTINATION backtrack/libraries
          PRE_EXCLUDE_REGEXES "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so" "^ld-" "^/usr/lib/lib")
endif()
