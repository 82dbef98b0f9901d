# Compiler settings shared by every target.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "jaot needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_ID} "
                      "${CMAKE_CXX_COMPILER_VERSION}. Remove the build folder, and set CC and CXX.")
endif()
find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
set(JAOT_LLVM_TOOLS ${LLVM_TOOLS_BINARY_DIR})

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
# Structures are written out whole, and must give the same bytes each time. Each of Java's operations rounds.
add_compile_options(-fzero-init-padding-bits=all -ffp-contract=off)
# Executables and jit.o keep only the functions that they reach. Both define some inline variables, which only weak
# symbols may do.
add_compile_options(-ffunction-sections -fdata-sections -fno-gnu-unique)
set(CMAKE_LINKER_TYPE LLD)
add_link_options(-B${JAOT_LLVM_TOOLS})
include_directories(${PROJECT_SOURCE_DIR})

# For objcopy; see runtime/boot/Exit.cpp.
set(JAOT_KEEP_STATICS --redefine-sym=__cxa_atexit=jaotIgnoreDestructor)
