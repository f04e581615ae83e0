# A consumer's project. check.cmake copies it out of the checkout.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)
if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(kernbound GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
  FetchContent_MakeAvailable(kernbound)
else()
  find_package(kernbound 0.1 REQUIRED)
endif()

foreach(unwanted calculator unit_tests Catch2::Catch2 CLI11::CLI11 nlohmann_json::nlohmann_json)
  if(TARGET ${unwanted} OR Catch2_DIR OR CLI11_DIR OR nlohmann_json_DIR)
    message(FATAL_ERROR "A consumer was given kernbound's tests, its calculator or their dependencies")
  endif()
endforeach()

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE kernbound::kernbound)
