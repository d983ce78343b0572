find_package(Threads REQUIRED)

# What knows no problem type is compiled here, once. See values/linkage.hpp.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(backtrack_framework STATIC ${sources})
add_library(backtrack::framework ALIAS backtrack_framework)
set_target_properties(backtrack_framework PROPERTIES EXPORT_NAME framework UNITY_BUILD OFF
                                                     POSITION_INDEPENDENT_CODE ON)
target_include_directories(backtrack_framework PUBLIC
                           $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_definitions(backtrack_framework PUBLIC BACKTRACK_COMPILED)
target_compile_features(backtrack_framework PUBLIC cxx_std_20)
target_compile_options(backtrack_framework PRIVATE $<$<CONFIG:Release>:-O2>
                       $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
target_link_libraries(backtrack_framework PUBLIC Threads::Threads)
