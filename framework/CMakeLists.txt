find_package(Threads REQUIRED)

# What knows no problem type is compiled here, once. See values/linkage.hpp. Programs link
# backtrack::framework. Its part without the constraint solver serves the quick `./run queens`.
add_library(backtrack_runtime STATIC src/runtime.cpp src/checking.cpp)
add_library(backtrack_framework STATIC src/constraints.cpp)
foreach(name runtime framework)
  add_library(backtrack::${name} ALIAS backtrack_${name})
  set_target_properties(backtrack_${name} PROPERTIES EXPORT_NAME ${name} UNITY_BUILD OFF
                                                     POSITION_INDEPENDENT_CODE ON)
  target_compile_options(backtrack_${name} PRIVATE $<$<CONFIG:Release>:-O2>
                         $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endforeach()

target_include_directories(backtrack_runtime PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(backtrack_runtime PUBLIC BACKTRACK_COMPILED)
target_compile_features(backtrack_runtime PUBLIC cxx_std_20)
target_link_libraries(backtrack_runtime PUBLIC Threads::Threads)
target_link_libraries(backtrack_framework PUBLIC backtrack::runtime)
