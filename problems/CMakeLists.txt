list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/apps/packaging)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(nlohmann_json 3.10 CONFIG REQUIRED)
find_package(utf8proc MODULE REQUIRED)

# N-Queens is compiled apart from the rest, so that `./run queens` need not wait for that.
file(GLOB_RECURSE queens CONFIGURE_DEPENDS src/queens/*.cpp src/tables/*.cpp src/input.cpp)
file(GLOB_RECURSE rest CONFIGURE_DEPENDS src/*.cpp)
list(REMOVE_ITEM rest ${queens})
if(BACKTRACK_CUDA)
  add_subdirectory(src/queens/split/gpu/cuda)
  list(FILTER queens EXCLUDE REGEX "/without_cuda[.]cpp$")
endif()
add_library(queens_problems OBJECT ${queens})
add_library(backtrack_problems STATIC ${rest} $<TARGET_OBJECTS:queens_problems>)
add_library(backtrack::problems ALIAS backtrack_problems)
set_target_properties(backtrack_problems PROPERTIES EXPORT_NAME problems UNITY_BUILD_BATCH_SIZE 32)
set_target_properties(queens_problems PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
# The command-line library needs only the first, which must not drag the others into a program.
set_source_files_properties(src/input.cpp src/queens/split/join/kernel.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

foreach(target queens_problems backtrack_problems)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                       PRIVATE src)
  target_link_libraries(${target} PUBLIC backtrack::runtime Boost::headers nlohmann_json::nlohmann_json
                                  PRIVATE hwy::hwy utf8proc::utf8proc)
  if(BACKTRACK_CUDA)
    target_link_libraries(${target} PRIVATE backtrack_cuda)
  endif()
  # Estimates choose strategies, so they must round alike on every CPU.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  # GCC would otherwise inline, in position-independent code, only what is declared inline.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # A release build uses only Highway's headers, and its library is slow to load.
    target_link_options(${target} INTERFACE LINKER:--as-needed)
  endif()
endforeach()
target_link_libraries(backtrack_problems PUBLIC backtrack::framework)
