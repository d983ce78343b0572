find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(fmt 9 CONFIG REQUIRED)
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)

add_subdirectory(pictures)

# The command-line library. No search loop is in it, so it is built for compile time, not speed.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/src/*.cpp)
add_library(backtrack_cli STATIC ${sources})
add_library(backtrack::cli ALIAS backtrack_cli)
set_target_properties(backtrack_cli PROPERTIES EXPORT_NAME cli UNITY_BUILD_BATCH_SIZE 0
                                               OPTIMIZE_DEPENDENCIES ON POSITION_INDEPENDENT_CODE ON)
target_include_directories(backtrack_cli
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/cli/include>
                           PRIVATE cli/src)
target_compile_definitions(backtrack_cli PRIVATE BACKTRACK_VERSION="${PROJECT_VERSION}")
target_compile_options(backtrack_cli PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitized>:-O0>
                       $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
set(cli_libraries Boost::program_options fmt::fmt ${CMAKE_DL_LIBS})
target_link_libraries(backtrack_cli PUBLIC backtrack::problems backtrack::pictures
                                    PRIVATE ${cli_libraries})
if(WIN32)
  # A linker leaves the resources of a static library behind, so each program takes this file.
  enable_language(RC)
  add_library(backtrack_utf8 OBJECT cli/src/system/platform/utf8.rc)
  target_include_directories(backtrack_utf8 PRIVATE cli/src/system/platform)
  target_link_libraries(backtrack_cli INTERFACE $<TARGET_OBJECTS:backtrack_utf8>)
  add_dependencies(backtrack_cli backtrack_utf8)
endif()

# --mpi loads this module by name, through the run path of any program that links the library.
# CMake adds link directories to that path, and takes them out again when it installs a program.
if(MPI_CXX_FOUND AND NOT WIN32)
  add_library(backtrack_mpi MODULE cli/mpi/mpi_network.cpp)
  target_link_libraries(backtrack_mpi PRIVATE MPI::MPI_CXX)
  add_dependencies(backtrack_cli backtrack_mpi)
  target_link_directories(backtrack_cli INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}>)
endif()

file(GLOB_RECURSE queens CONFIGURE_DEPENDS
     backtrack/queens.cpp backtrack/queens/*.cpp backtrack/shared/constraint_options.cpp)
list(FILTER queens EXCLUDE REGEX "/models[.]cpp$")
add_library(queens_command OBJECT ${queens})
set_target_properties(queens_command PROPERTIES UNITY_BUILD_BATCH_SIZE 0 OPTIMIZE_DEPENDENCIES ON)

file(GLOB_RECURSE rest CONFIGURE_DEPENDS backtrack/*.cpp)
list(REMOVE_ITEM rest ${queens} ${CMAKE_CURRENT_SOURCE_DIR}/backtrack/queens_main.cpp)
set(headers ${PROJECT_SOURCE_DIR}/framework/include)
file(GLOB_RECURSE header_files CONFIGURE_DEPENDS ${headers}/*.?pp)
add_custom_command(OUTPUT framework_headers.cpp
                   COMMAND ${CMAKE_COMMAND} -DHEADERS=${headers} -DOUTPUT=framework_headers.cpp
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/backtrack/bundle/embed.cmake
                   DEPENDS ${header_files} backtrack/bundle/embed.cmake VERBATIM)
add_executable(backtrack ${rest} framework_headers.cpp $<TARGET_OBJECTS:queens_command>)
foreach(target queens_command backtrack)
  target_link_libraries(${target} PRIVATE backtrack::cli fmt::fmt)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2>)  # as fast as -O3 here, and sooner
endforeach()

# For `./run queens`. It takes the libraries' files, since their targets would bring every problem and
# the constraint solver along.
add_executable(backtrack-queens EXCLUDE_FROM_ALL backtrack/queens_main.cpp $<TARGET_OBJECTS:queens_command>)
target_include_directories(backtrack-queens PRIVATE cli/include pictures/include)
target_link_directories(backtrack-queens PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(backtrack-queens PRIVATE $<TARGET_FILE:backtrack_cli> $<TARGET_FILE:backtrack_pictures>
                                               queens_problems ${cli_libraries})

add_subdirectory(minizinc)

# pip sets SKBUILD, and names its own interpreter. One that has gone must not stop a C++ build.
if(SKBUILD)
  set(BACKTRACK_PYTHON ${Python_EXECUTABLE})
endif()
if(EXISTS "${BACKTRACK_PYTHON}")
  add_subdirectory(python)
elseif(BACKTRACK_PYTHON)
  message(WARNING "There is no ${BACKTRACK_PYTHON}, so the Python package is left out.")
endif()

if(BACKTRACK_BUILD_TESTS)
  file(GLOB examples CONFIGURE_DEPENDS examples/*.cpp)
  foreach(source IN LISTS examples)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE backtrack::cli)
    target_compile_options(${name} PRIVATE -O0)  # the manual runs them on small inputs
    set_property(GLOBAL APPEND PROPERTY backtrack_examples ${name})
  endforeach()
endif()

# For `./run FILE.cpp`. The project's warnings and processor level are not forced on that file.
if(EXISTS "${BACKTRACK_USER_PROGRAM}")
  get_filename_component(name ${BACKTRACK_USER_PROGRAM} NAME_WLE)
  add_executable(user_program EXCLUDE_FROM_ALL ${BACKTRACK_USER_PROGRAM})
  set_target_properties(user_program PROPERTIES COMPILE_OPTIONS "-O2;-UNDEBUG;-Wall" UNITY_BUILD OFF
                        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/user)
  target_link_libraries(user_program PRIVATE backtrack::cli)
  include(packaging/precompile.cmake)
endif()
