# The JDK pack: all that jaot needs besides itself to make an executable. compiler/driver/Pack.h names its files.
set(JAOT_PACK optimized CACHE STRING "The JDK's code in the pack: none (all interpreted), quick or optimized")
set_property(CACHE JAOT_PACK PROPERTY STRINGS none quick optimized)
set(JAOT_PACK_DIR ${PROJECT_BINARY_DIR}/lib/jaot)

# The store's tool takes single sources of the runtime, so that a change to any other compresses nothing again.
target_sources(jaot-store PRIVATE runtime/classfile/Opcodes.cpp runtime/store/ClassStreams.cpp)

block()
  if(JAOT_PACK STREQUAL optimized)
    set(compression 19)
  else()
    set(compression 3)
  endif()

  set(trustStore ${PROJECT_BINARY_DIR}/cacerts)
  set(trustStoreTool ${PROJECT_SOURCE_DIR}/cmake/WriteTrustStore.java)
  add_custom_command(
    OUTPUT ${trustStore}
    COMMAND ${JAOT_JDK}/bin/java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 ${trustStoreTool} ${trustStore}
    DEPENDS ${trustStoreTool}
    COMMENT "Choosing the trust anchors to carry"
    VERBATIM)

  set(signatures ${PROJECT_BINARY_DIR}/ct.sym)
  set(uncompressTool ${PROJECT_SOURCE_DIR}/cmake/UncompressZip.java)
  add_custom_command(
    OUTPUT ${signatures}
    COMMAND ${JAOT_JDK}/bin/java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 ${uncompressTool} ${JAOT_JDK}/lib/ct.sym
            ${signatures}
    DEPENDS ${uncompressTool} ${JAOT_JDK}/lib/ct.sym
    COMMENT "Unpacking the signatures that javac --release reads"
    VERBATIM)

  set(unpatched ${PROJECT_BINARY_DIR}/unpatched.store)
  add_custom_command(
    OUTPUT ${unpatched}
    COMMAND jaot-store compress ${JAOT_JDK} ${trustStore} ${signatures} ${compression} ${unpatched}
    DEPENDS jaot-store ${JAOT_JDK}/lib/modules ${trustStore} ${signatures}
    COMMENT "Compressing the JDK's classes"
    VERBATIM)
  add_custom_command(
    OUTPUT ${JAOT_PACK_DIR}/jdk.store
    COMMAND jaot-store patch ${unpatched} ${JAOT_PATCH_DIR} ${JAOT_PACK_DIR}/jdk.store
    DEPENDS ${unpatched} ${JAOT_PATCH_STAMP}
    COMMENT "Storing the patched classes"
    VERBATIM)
  add_custom_command(
    OUTPUT ${JAOT_PACK_DIR}/jdk.bundles
    COMMAND jaot-store bundle ${unpatched} ${JAOT_JDK} ${JAOT_PATCH_DIR} ${compression} ${JAOT_PACK_DIR}/jdk.bundles
    DEPENDS ${unpatched} ${JAOT_PATCH_STAMP}
    COMMENT "Bundling the JDK's classes"
    VERBATIM)
  set(snapshot ${JAOT_PACK_DIR}/base.snapshot)
  set(countingCode ${JAOT_PACK_DIR}/jdk-counting.a)
  set(code ${JAOT_PACK_DIR}/jdk.a)
  if(JAOT_PACK STREQUAL optimized)
    file(GLOB trainingSources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/compiler/tools/training/*.java)
    set(training ${PROJECT_BINARY_DIR}/training)
    add_custom_command(
      OUTPUT ${snapshot} ${countingCode} ${JAOT_PACK_DIR}/jdk.profile ${code}
      COMMAND jaot-pack counting ${JAOT_PACK_DIR}
      COMMAND ${CMAKE_COMMAND} -E rm -rf ${training}
      COMMAND ${JAOT_JDK}/bin/javac -d ${training}/classes ${trainingSources}
      COMMAND jaot --profile-generate -cp ${training}/classes Training -o ${training}/train
      COMMAND ${CMAKE_COMMAND} -E env --unset=JAOT_OPTIONS JAOT_PROFILE=${JAOT_PACK_DIR}/jdk.profile
              ${training}/train ${training}
      COMMAND jaot --profile-generate -cp ${training}/classes Greeting -o ${training}/greet
      COMMAND ${CMAKE_COMMAND} -E env --unset=JAOT_OPTIONS LC_ALL=C.UTF-8
              JAOT_PROFILE=${JAOT_PACK_DIR}/jdk-startup.profile ${training}/greet
      COMMAND jaot-pack optimized ${JAOT_PACK_DIR}
      DEPENDS jaot-pack ${JAOT_PACK_DIR}/jdk.store ${JAOT_PACK_DIR}/jdk.bundles ${trainingSources}
      COMMENT "Booting, training and compiling the JDK"
      USES_TERMINAL VERBATIM)
  else()
    add_custom_command(
      OUTPUT ${snapshot} ${countingCode} ${JAOT_PACK_DIR}/jdk.profile ${code}
      COMMAND jaot-pack ${JAOT_PACK} ${JAOT_PACK_DIR}
      DEPENDS jaot-pack ${JAOT_PACK_DIR}/jdk.store
      COMMENT "Booting the JDK and compiling it (JAOT_PACK=${JAOT_PACK})"
      USES_TERMINAL VERBATIM)
  endif()

  # The system's start files and libraries, so that compiling needs no C toolchain.
  foreach(name crt1.o crti.o crtn.o crtbegin.o crtbeginT.o crtend.o libstdc++.a libgcc.a libgcc_eh.a libz.a
               libdeflate.a libzstd.a libffi_pic.a libc.so.6 libm.so.6 ld-linux-x86-64.so.2 libc_nonshared.a libc.a libm.a)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name} OUTPUT_VARIABLE path
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(NOT EXISTS ${path})
      message(FATAL_ERROR "${name} was not found; `./dev build` installs what is needed.")
    endif()
    if(name STREQUAL libm.a) # A linker script, which names the versioned archive.
      file(STRINGS ${path} script REGEX "^GROUP")
      string(REGEX MATCH "/[^ ]*libm-[^ ]*" path "${script}")
    endif()
    if(name MATCHES "^lib(stdc|gcc)") # GCC's may have debug information, which would slow each link.
      file(MAKE_DIRECTORY ${JAOT_PACK_DIR}/system)
      execute_process(COMMAND ${JAOT_LLVM_TOOLS}/llvm-objcopy --strip-debug ${path} ${JAOT_PACK_DIR}/system/${name}
                      COMMAND_ERROR_IS_FATAL ANY)
    else()
      configure_file(${path} ${JAOT_PACK_DIR}/system/${name} COPYONLY)
    endif()
  endforeach()

  set_target_properties(jaotrt PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${JAOT_PACK_DIR})
  add_custom_target(pack ALL DEPENDS ${snapshot} ${JAOT_PACK_DIR}/jdk.bundles)
  add_dependencies(pack jaot)
endblock()
