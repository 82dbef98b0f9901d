cmake_minimum_required(VERSION 4.4)
project(jaot VERSION 0.1.0 LANGUAGES C CXX ASM)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(BuildSettings)
include(FindJdk25)

add_subdirectory(runtime)
add_subdirectory(compiler)
include(JdkPatches)
include(JdkPack)
include(Packaging)
add_subdirectory(test)
