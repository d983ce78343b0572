find_package(benchmark CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *_benchmark.cpp)
add_executable(benchmarks main.cpp ${sources})
target_link_libraries(benchmarks PRIVATE backtrack::problems benchmark::benchmark)
