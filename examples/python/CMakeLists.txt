# The extension module, the calculator and the headers, for the wheel. pip runs this.
cmake_minimum_required(VERSION 3.21...3.31)
project(kernbound_python LANGUAGES CXX)
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(KERNBOUND_BUILD_EXAMPLES ON)
add_subdirectory(../.. kernbound EXCLUDE_FROM_ALL)

# The module shares the calculator's compiled catalogue, so their answers are the same.
nanobind_add_module(_core NOMINSIZE NB_DOMAIN kernbound
  bindings/module.cpp bindings/questions.cpp bindings/own_bound.cpp bindings/studies.cpp bindings/test_sets.cpp)
target_link_libraries(_core PRIVATE calculator_library)
set_target_properties(_core PROPERTIES UNITY_BUILD ON)
add_dependencies(_core calculator)

nanobind_add_stub(stub MODULE _core OUTPUT _core.pyi PYTHON_PATH $<TARGET_FILE_DIR:_core> DEPENDS _core)

install(TARGETS _core DESTINATION kernbound)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/_core.pyi" DESTINATION kernbound)
install(PROGRAMS $<TARGET_FILE:calculator> DESTINATION "${SKBUILD_SCRIPTS_DIR}")
install(DIRECTORY ../../include DESTINATION kernbound)
install(FILES ../../LICENSE DESTINATION "${SKBUILD_METADATA_DIR}/licenses")
