# cmake -P tests/run.cmake: builds everything and runs the tests.
include("${CMAKE_CURRENT_LIST_DIR}/../.cmake/build.cmake")
build(all -DKERNBOUND_BUILD_TESTS=ON)
run("${CMAKE_CTEST_COMMAND}" --test-dir "${BUILD_DIR}" --build-config Release --parallel ${cores}
  --output-on-failure --no-tests=error)
