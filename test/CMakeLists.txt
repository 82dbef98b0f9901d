find_package(GTest)
if(NOT GTest_FOUND)
  message(STATUS "Without GoogleTest there is no check-jaot; `./dev test` installs it")
  return()
endif()

file(GLOB_RECURSE unitSources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(jaot-unit EXCLUDE_FROM_ALL ${unitSources})
target_compile_options(jaot-unit PRIVATE -O1)
target_compile_definitions(jaot-unit PRIVATE JAOT_JDK="${JAOT_JDK}" JAOT_PACK_DIR="${JAOT_PACK_DIR}")
target_link_libraries(jaot-unit PRIVATE jaotcompiler GTest::gtest_main)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/bin/jaot-lit CONTENT [[
#!/bin/sh
exec "@JAOT_LLVM_TOOLS@/lit" --param "site_config=@CMAKE_CURRENT_BINARY_DIR@/lit.site.cfg.py" "$@"
]] @ONLY)
file(CHMOD ${PROJECT_BINARY_DIR}/bin/jaot-lit PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
     GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

add_custom_target(check-unit COMMAND jaot-unit --gtest_brief=1 USES_TERMINAL)
add_custom_target(check-lit COMMAND ${PROJECT_BINARY_DIR}/bin/jaot-lit -sv ${CMAKE_CURRENT_SOURCE_DIR}
                  COMMAND find run -type f -size +20M -delete # Gigabytes of executables, of use only after a failure.
                  USES_TERMINAL)
add_dependencies(check-unit pack)
add_dependencies(check-lit pack)
add_custom_target(check-jaot)
add_dependencies(check-jaot check-unit check-lit)

# GCC has no libFuzzer, so clang builds this, with GCC's C++ library.
execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-libgcc-file-name OUTPUT_VARIABLE libgcc COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc PARENT_PATH gccFolder)
file(GLOB fuzzedSources CONFIGURE_DEPENDS ../runtime/classfile/*.cpp ../runtime/verifier/*.cpp)
add_custom_target(
  jaot-fuzz-classfile
  COMMAND ${JAOT_LLVM_TOOLS}/clang++ --gcc-install-dir=${gccFolder} -std=c++${CMAKE_CXX_STANDARD} -O1 -gline-tables-only
          -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -I${PROJECT_SOURCE_DIR}
          ${CMAKE_CURRENT_SOURCE_DIR}/fuzz/ClassFileFuzzer.cpp ${fuzzedSources}
          -o ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/jaot-fuzz-classfile
  VERBATIM)
