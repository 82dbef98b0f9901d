# The VM core. It is linked into every executable, and into jaot itself for the work done at build time.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.S ${PROJECT_SOURCE_DIR}/jni/*.cpp)
add_library(jaotrt STATIC ${sources})
target_include_directories(jaotrt SYSTEM PUBLIC ${JAOT_JDK}/include ${JAOT_JDK}/include/linux) # For jni.h.

# Stack traces follow frame pointers through the runtime's own frames. Java heap memory is read under many types.
# Other threads still run while the process exits, so nothing static is destroyed.
target_compile_options(jaotrt PUBLIC -fno-omit-frame-pointer -fno-strict-aliasing
                              PRIVATE -ffunction-sections -fdata-sections -fno-c++-static-destructors)
target_link_libraries(jaotrt PUBLIC libdeflate.a libz.a libzstd.a ffi_pic)

# Most of the interpreter's handlers call nothing, and are hardly longer than a frame's set-up would be.
file(GLOB handlerSources CONFIGURE_DEPENDS interpreter/*Ops.cpp interpreter/Intrinsics.cpp)
set_source_files_properties(${handlerSources} PROPERTIES COMPILE_OPTIONS -momit-leaf-frame-pointer)
