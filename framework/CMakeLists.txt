find_package(Threads REQUIRED)

add_library(backtrack_framework INTERFACE)
add_library(backtrack::framework ALIAS backtrack_framework)
set_target_properties(backtrack_framework PROPERTIES EXPORT_NAME framework)
target_include_directories(backtrack_framework INTERFACE
                           $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(backtrack_framework INTERFACE cxx_std_20)
target_link_libraries(backtrack_framework INTERFACE Threads::Threads)
