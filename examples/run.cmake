# cmake -P examples/run.cmake: builds the calculator and compares the bounds on one problem.
include("${CMAKE_CURRENT_LIST_DIR}/../.cmake/build.cmake")
build(calculator)
set(question compare --family sparse:5:1000 --margin 0.1 --epsilon 0.1 --tasks 100)
list(JOIN question " " typed)
run("${CMAKE_COMMAND}" -E echo "\n$ kernbound ${typed}")
run("${BUILD_DIR}/kernbound" ${question})
run("${CMAKE_COMMAND}" -E echo "\nThe calculator is ${BUILD_DIR}/kernbound. Try it with --help.")
