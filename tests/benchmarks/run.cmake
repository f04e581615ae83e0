# cmake -P tests/benchmarks/run.cmake: times kernbound beside its peers, and prints the table.
# -DPYTHON=... names a Python that has SciPy and mpmath. See docs/performance.md for what else it needs.
include("${CMAKE_CURRENT_LIST_DIR}/../../.cmake/build.cmake")
if(NOT PYTHON)
  set(PYTHON python3)
endif()
run("${PYTHON}" -c "import mpmath, scipy")

set(base "${BUILD_DIR}")
foreach(flavour default native)
  set(BUILD_DIR "${base}/benchmarks-${flavour}")
  string(REPLACE "native" "-march=native" flags "${flavour}")
  string(REPLACE "default" "" flags "${flags}")
  build(benchmarks -DKERNBOUND_BUILD_BENCHMARKS=ON -DKERNBOUND_BUILD_TESTS=OFF "-DCMAKE_CXX_FLAGS=${flags}"
    "-DKERNBOUND_DEPENDENCY_DIR=${base}/dependencies")
endforeach()
run("${PYTHON}" "${CMAKE_CURRENT_LIST_DIR}/report.py" "${base}/benchmarks-default" "${base}/benchmarks-native")
