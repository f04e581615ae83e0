find_package(benchmark REQUIRED)
add_executable(benchmarks benchmarks.cpp)
target_link_libraries(benchmarks PRIVATE kernbound::kernbound benchmark::benchmark)
add_dependencies(benchmarks calculator)

# For timing the compiler on the README's program.
file(GENERATE OUTPUT compiler.txt CONTENT
  "${CMAKE_CXX_COMPILER}\n-I$<JOIN:$<TARGET_PROPERTY:benchmarks,INCLUDE_DIRECTORIES>,\n-I>\n" TARGET benchmarks)
