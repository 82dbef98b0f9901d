# The VM core. It is linked into every executable, and into jaot itself for the work done at build time.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.S ${PROJECT_SOURCE_DIR}/jni/*.cpp)

# What runs between `main` and the exit of a program that prints a line. It becomes one member of the archive, which
# an executable's linker script can then place with one pattern: each costs a pass over every section of the link.
set(startupNames
    Allocator BootState BuiltInLoaders CheckDeclarations Class ClassLoader Collector CompiledCalls CoreClasses
    Counters Crash Entries Exit Features FileDescriptor FileStreams Futex HeapObjects Interpreter Known LargeObjects
    Launcher Lifecycle Loader Loading MainStack MappedFileFaults Metadata Mirrors MonitorTable Monitors Mutex Native
    NativeLocale NewObjects Nursery Options PackedPages PlatformStrings PlatformThread Processor Purity Recoding
    Resources Safepoint Searching Signal Signals Sizing Space Strings Stubs System Thread ThreadObject Tracing
    Trials)
list(JOIN startupNames | startupPattern)
set(startupSources ${sources})
list(FILTER startupSources INCLUDE REGEX "/(${startupPattern})\\.(cpp|S)$")
list(REMOVE_ITEM sources ${startupSources})
add_library(jaotstartup OBJECT ${startupSources})
add_custom_command(
  OUTPUT Startup.o
  COMMAND ${JAOT_LLVM_TOOLS}/ld.lld -r $<TARGET_OBJECTS:jaotstartup> -o Startup.o
  DEPENDS jaotstartup $<TARGET_OBJECTS:jaotstartup>
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(jaotrt STATIC Startup.o ${sources})
add_custom_command(TARGET jaotrt POST_BUILD VERBATIM
                   COMMAND ${JAOT_LLVM_TOOLS}/llvm-objcopy ${JAOT_KEEP_STATICS} $<TARGET_FILE:jaotrt>)

foreach(target jaotrt jaotstartup)
  target_include_directories(${target} SYSTEM PUBLIC ${JAOT_JDK}/include ${JAOT_JDK}/include/linux) # For jni.h.
  # Stack traces follow frame pointers through the runtime's own frames. Java heap memory is read under many types, is
  # zero before a constructor runs, and goes on past the header that C++ sees.
  target_compile_options(${target} PUBLIC -fno-omit-frame-pointer -fno-strict-aliasing -fno-lifetime-dse
                                          -Wno-stringop-overflow -Wno-array-bounds
                                   PRIVATE -fPIE -fno-reorder-blocks-and-partition)
endforeach()
target_link_libraries(jaotrt PUBLIC libdeflate.a libz.a libzstd.a ffi_pic)

# Below -O3, GCC leaves short loops rolled and most others scalar.
file(GLOB hotSources CONFIGURE_DEPENDS entry/*.cpp heap/*.cpp kernels/*.cpp stack/*.cpp)
set_source_files_properties(${hotSources} PROPERTIES COMPILE_OPTIONS -O3)

# Most of the interpreter's handlers call nothing, and are hardly longer than a frame's set-up would be.
file(GLOB handlerSources CONFIGURE_DEPENDS interpreter/*Ops.cpp interpreter/Intrinsics.cpp)
set_source_files_properties(${handlerSources} PROPERTIES COMPILE_OPTIONS -momit-leaf-frame-pointer)
