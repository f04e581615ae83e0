# Shared by the run.cmake scripts. -DBUILD_DIR=... and -DOPTIONS=... (for configuring) go before -P.
cmake_minimum_required(VERSION 3.21)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)
if(NOT BUILD_DIR)
  set(BUILD_DIR "${root}/build")
endif()
cmake_path(ABSOLUTE_PATH BUILD_DIR)
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)

function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(build target)
  run("${CMAKE_COMMAND}" -S "${root}" -B "${BUILD_DIR}" ${ARGN} ${OPTIONS})
  run("${CMAKE_COMMAND}" --build "${BUILD_DIR}" --config Release --target ${target} --parallel ${cores})
endfunction()
