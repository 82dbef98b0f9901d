find_library(LLD_ELF lldELF HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
find_library(LLD_COMMON lldCommon HINTS ${LLVM_LIBRARY_DIR} REQUIRED)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})

# The store is built without the VM, so that a change to the VM does not compress the JDK again.
file(GLOB storeSources CONFIGURE_DEPENDS store/*.cpp support/*.cpp)
add_library(jaotstore STATIC ${storeSources})
target_link_libraries(jaotstore PUBLIC LLVM libzstd.a)
target_include_directories(jaotstore SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
# LLVM has shared copies of these of its own.
target_link_options(jaotstore INTERFACE LINKER:--exclude-libs=libzstd.a:libz.a)

add_executable(jaot-store tools/BuildStore.cpp ${PROJECT_SOURCE_DIR}/runtime/store/Jimage.cpp)
target_link_libraries(jaot-store PRIVATE jaotstore)

set(optionTable ${CMAKE_CURRENT_BINARY_DIR}/generated/Options.inc)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${optionTable}
  COMMAND ${JAOT_LLVM_TOOLS}/llvm-tblgen -gen-opt-parser-defs -I ${LLVM_INCLUDE_DIR}
          ${CMAKE_CURRENT_SOURCE_DIR}/driver/Options.td -o ${optionTable}
  DEPENDS driver/Options.td
  CODEGEN VERBATIM)
set_source_files_properties(driver/CommandLine.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated
                            COMPILE_DEFINITIONS JAOT_VERSION="${PROJECT_VERSION}")

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/compiler/(jit|store|support|tools)/[^/]*$")
include(BackendId)
set_source_files_properties(backend/ObjectCache.cpp PROPERTIES COMPILE_DEFINITIONS JAOT_BACKEND_ID="${JAOT_BACKEND_ID}")
add_library(jaotcompiler STATIC ${sources} ${optionTable})
# Nothing refers to the tables of natives, so they come in only with the whole runtime.
target_link_libraries(jaotcompiler PUBLIC jaotstore "$<LINK_LIBRARY:WHOLE_ARCHIVE,jaotrt>"
                                   PRIVATE ${LLD_ELF} ${LLD_COMMON} libz.a libzstd.a)

add_executable(jaot tools/Jaot.cpp tools/Allocator.cpp)
add_executable(jaot-pack tools/BuildPack.cpp tools/Allocator.cpp)
target_link_options(jaot PRIVATE -static-libstdc++ -static-libgcc) # So that a package runs where GCC 16 is absent.
target_link_libraries(jaot PRIVATE jaotcompiler libjemalloc_pic.a)
target_link_libraries(jaot-pack PRIVATE jaotcompiler libjemalloc_pic.a)
set(JAOT_CPU x86-64-v3 CACHE STRING "The processor that the JDK pack is compiled for, and the default -march")
set_source_files_properties(driver/Pack.cpp PROPERTIES COMPILE_DEFINITIONS JAOT_CPU="${JAOT_CPU}")
set_source_files_properties(inputs/SourceFiles.cpp PROPERTIES COMPILE_DEFINITIONS JAOT_JDK="${JAOT_JDK}")

# What --jit links into an executable: this compiler and as much of LLVM as it reaches, as one object file.
file(GLOB jitSources CONFIGURE_DEPENDS jit/*.cpp)
add_library(jaotjit OBJECT ${jitSources})
target_link_libraries(jaotjit PRIVATE jaotrt)
set(jitObject ${PROJECT_BINARY_DIR}/lib/jaot/jit.o)
set(jitScript ${CMAKE_CURRENT_SOURCE_DIR}/jit/Gather.ld)
file(GLOB llvmArchives ${LLVM_LIBRARY_DIR}/libLLVM[A-Z]*.a)
add_custom_command(
  OUTPUT ${jitObject}
  COMMAND ${JAOT_LLVM_TOOLS}/ld.lld -r --gc-sections --force-group-allocation --script=${jitScript}
          $<TARGET_OBJECTS:jaotjit> $<TARGET_FILE:jaotcompiler> ${llvmArchives} -o ${jitObject}
  COMMAND ${JAOT_LLVM_TOOLS}/llvm-objcopy --strip-unneeded ${JAOT_KEEP_STATICS} ${jitObject}
  DEPENDS jaotjit $<TARGET_OBJECTS:jaotjit> jaotcompiler ${jitScript}
  COMMENT "Gathering the compiler that --jit carries"
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(jit ALL DEPENDS ${jitObject})
