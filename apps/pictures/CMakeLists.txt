find_package(fmt 9 CONFIG REQUIRED)
find_package(nlohmann_json 3.10 CONFIG REQUIRED)

# A watched search spends its time on words, so the library is built for compile time, not speed.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(backtrack_pictures STATIC ${sources})
add_library(backtrack::pictures ALIAS backtrack_pictures)
set_target_properties(backtrack_pictures PROPERTIES EXPORT_NAME pictures UNITY_BUILD_BATCH_SIZE 0
                      OPTIMIZE_DEPENDENCIES ON POSITION_INDEPENDENT_CODE ON)
target_include_directories(backtrack_pictures
                           PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                           PRIVATE src)
target_compile_options(backtrack_pictures PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitized>:-O0>
                       $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
target_link_libraries(backtrack_pictures PUBLIC backtrack::framework fmt::fmt nlohmann_json::nlohmann_json)
include(../explorer/embed.cmake)
