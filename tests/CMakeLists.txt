kernbound_require(Catch2)

add_executable(unit_tests
  main.cpp numeric_test.cpp covering_test.cpp published_test.cpp properties_test.cpp sharp_test.cpp
  floors_test.cpp tables_test.cpp margins_test.cpp certificates_test.cpp calculator_test.cpp files_test.cpp
  docs_test.cpp)
target_link_libraries(unit_tests PRIVATE calculator_sources Catch2::Catch2)
target_compile_definitions(unit_tests PRIVATE
  SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # conda-forge's Catch2 3 needs a newer libstdc++ than g++ 12 links against, and brings it at run time.
  target_link_options(unit_tests PRIVATE LINKER:--allow-shlib-undefined)
endif()

include(CheckCXXSourceRuns)
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
list(JOIN sanitizers " " CMAKE_REQUIRED_FLAGS)
check_cxx_source_runs("int main() {}" KERNBOUND_SANITIZE)
if(KERNBOUND_SANITIZE)
  # Assertions on, in Eigen and the standard library too. -Og keeps the instrumented build quick.
  target_compile_options(unit_tests PRIVATE ${sanitizers} -Og -UNDEBUG -D_GLIBCXX_ASSERTIONS)
  target_link_options(unit_tests PRIVATE ${sanitizers})
else()
  message(STATUS "The tests will run without the sanitizers")
endif()

foreach(tag numeric covering published properties sharp floors tables margins certificates calculator files docs)
  add_test(NAME ${tag} COMMAND unit_tests "[${tag}]" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()

set(routes install archive)
find_package(Git)
if(Git_FOUND)
  list(APPEND routes fetch)
endif()
foreach(route IN LISTS routes)
  add_test(NAME package_${route} COMMAND "${CMAKE_COMMAND}" -DROUTE=${route} "-DSOURCE=${PROJECT_SOURCE_DIR}"
    "-DBUILD=${PROJECT_BINARY_DIR}" "-DCOMPILER=${CMAKE_CXX_COMPILER}" "-DBoost_DIR=${Boost_DIR}"
    "-DEigen3_DIR=${Eigen3_DIR}" "-DDOWNLOADS=${KERNBOUND_DEPENDENCY_DIR}" "-DCPACK=${CMAKE_CPACK_COMMAND}"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/package/check.cmake")
endforeach()

find_program(KERNBOUND_GCC NAMES g++-12 g++)
find_program(KERNBOUND_CLANG NAMES clang++-14 clang++)
foreach(compiler GCC CLANG)
  if(KERNBOUND_${compiler})
    add_test(NAME headers_${compiler} COMMAND "${CMAKE_CTEST_COMMAND}"
      --build-and-test "${CMAKE_CURRENT_SOURCE_DIR}/headers" "${CMAKE_CURRENT_BINARY_DIR}/headers_${compiler}"
      --build-generator "${CMAKE_GENERATOR}" --build-noclean
      --build-options "-DCMAKE_CXX_COMPILER=${KERNBOUND_${compiler}}" "-DBoost_DIR=${Boost_DIR}"
        "-DEigen3_DIR=${Eigen3_DIR}" "-DCMAKE_CXX_FLAGS=$<JOIN:${kernbound_warnings}, > -Werror"
      --test-command bare)
  endif()
endforeach()

add_test(NAME fast_math_is_refused COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -ffast-math -fsyntax-only
  "-I${PROJECT_SOURCE_DIR}/include" "${CMAKE_CURRENT_SOURCE_DIR}/headers/bare.cpp")
set_tests_properties(fast_math_is_refused PROPERTIES PASS_REGULAR_EXPRESSION "KERNBOUND_ALLOW_FAST_MATH")
add_test(NAME fast_math_can_be_allowed COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -ffast-math -fsyntax-only
  -DKERNBOUND_ALLOW_FAST_MATH "-I${PROJECT_SOURCE_DIR}/include" "${CMAKE_CURRENT_SOURCE_DIR}/headers/bare.cpp")
