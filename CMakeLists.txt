cmake_minimum_required(VERSION 3.21...3.31)
file(STRINGS include/kernbound/version.hpp version REGEX "version = ")
string(REGEX MATCH "[0-9][0-9.]+" version "${version}")
project(kernbound VERSION ${version} DESCRIPTION "Generalization bounds for learning kernels" LANGUAGES CXX)

option(KERNBOUND_BUILD_EXAMPLES "Build the calculator and the examples" ${PROJECT_IS_TOP_LEVEL})
option(KERNBOUND_BUILD_TESTS "Build the tests, and with them the examples" ${PROJECT_IS_TOP_LEVEL})
option(KERNBOUND_BUILD_BENCHMARKS "Build the benchmarks, and with them the examples" OFF)
option(KERNBOUND_INSTALL "Make install and CPack rules" ${PROJECT_IS_TOP_LEVEL})
option(KERNBOUND_TEST_TOOLCHAINS "Also test the packages, and the headers under g++ and clang" OFF)
option(KERNBOUND_SANITIZE "Build kernbound's own programs with assertions and sanitizers" OFF)
option(KERNBOUND_WERROR "Treat warnings in kernbound's own programs as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
endif()

include(GNUInstallDirs)
include(.cmake/dependencies.cmake)
kernbound_require(Boost Eigen3)

add_library(kernbound INTERFACE)
add_library(kernbound::kernbound ALIAS kernbound)
target_compile_features(kernbound INTERFACE cxx_std_20)
target_include_directories(kernbound INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(kernbound INTERFACE Boost::headers Eigen3::Eigen)

if(KERNBOUND_INSTALL)
  include(.cmake/install.cmake)
endif()

set(kernbound_warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
if(KERNBOUND_BUILD_EXAMPLES OR KERNBOUND_BUILD_TESTS OR KERNBOUND_BUILD_BENCHMARKS)
  add_compile_options(${kernbound_warnings} $<$<BOOL:${KERNBOUND_WERROR}>:-Werror>)
  set(kernbound_quick_to_compile -O0) # for the code whose speed does not matter
  if(KERNBOUND_SANITIZE)
    # Pointers are left to the address sanitizer, whose checks are calls. That nearly halves the time to compile.
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize=null,alignment,vptr,pointer-overflow
      -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} ${kernbound_quick_to_compile} -UNDEBUG -D_GLIBCXX_ASSERTIONS
      $<$<CXX_COMPILER_ID:GNU>:--param=asan-instrumentation-with-call-threshold=0>)
    add_link_options(${sanitizers})
  endif()
  add_subdirectory(examples)
endif()
if(KERNBOUND_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(KERNBOUND_BUILD_BENCHMARKS)
  add_subdirectory(tests/benchmarks)
endif()
