# Installation, and the archive and Debian package that `./dev package` writes. The tree is relocatable.
include(CMakePackageConfigHelpers)

configure_file(compiler/debug/jaot-gdb.py ${JAOT_PACK_DIR}/jaot-gdb.py COPYONLY)

install(TARGETS jaot DESTINATION bin)
install(DIRECTORY ${JAOT_PACK_DIR} DESTINATION lib)
install(FILES docs/jaot.1 DESTINATION share/man/man1)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/jaot)
install(DIRECTORY docs DESTINATION share/doc/jaot FILES_MATCHING PATTERN *.md PATTERN *.svg)
install(DIRECTORY examples DESTINATION share/doc/jaot)

# The build folder has the shape of an installation, so find_package(Jaot) works there too.
set(packageConfig ${PROJECT_BINARY_DIR}/lib/cmake/Jaot)
configure_file(cmake/JaotConfig.cmake ${packageConfig}/JaotConfig.cmake COPYONLY)
write_basic_package_version_file(${packageConfig}/JaotConfigVersion.cmake COMPATIBILITY SameMinorVersion
                                 ARCH_INDEPENDENT)
install(DIRECTORY ${packageConfig} DESTINATION lib/cmake)

# The pack holds OpenJDK's classes, whose notices must go with them. Links only repeat them.
file(GLOB_RECURSE notices RELATIVE ${JAOT_JDK}/legal ${JAOT_JDK}/legal/*)
foreach(notice IN LISTS notices)
  if(NOT IS_SYMLINK ${JAOT_JDK}/legal/${notice})
    cmake_path(GET notice PARENT_PATH module)
    install(FILES ${JAOT_JDK}/legal/${notice} DESTINATION share/doc/jaot/openjdk/${module})
  endif()
endforeach()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_FILE_NAME jaot-${PROJECT_VERSION}-linux-x86_64)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Compiles Java programs to standalone native executables")
set(CPACK_PACKAGE_CONTACT "The jaot developers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.36), libllvm22, libstdc++6 (>= 12)")
include(CPack)
