# cmake -P tests/benchmarks/run.cmake: times kernbound beside its peers, and prints the table.
# -DPYTHON=... names the Python to use. See docs/performance.md for what it needs.
include("${CMAKE_CURRENT_LIST_DIR}/../../.cmake/build.cmake")
if(NOT PYTHON)
  set(PYTHON python3)
endif()
run("${PYTHON}" -c "import kernbound, mpmath, pandas, scipy, threadpoolctl")

set(downloads "-DKERNBOUND_DEPENDENCY_DIR=${BUILD_DIR}/dependencies")
set(BUILD_DIR "${BUILD_DIR}/benchmarks")
build(benchmarks -DKERNBOUND_BUILD_BENCHMARKS=ON -DKERNBOUND_BUILD_TESTS=OFF "${downloads}")
run("${PYTHON}" "${CMAKE_CURRENT_LIST_DIR}/report.py" "${BUILD_DIR}")
