# Compiles runtime/java and merges it into the class files of the JDK at JAOT_JDK.
#
# The target jdk-patches leaves <module>/<class>.class in JAOT_PATCH_DIR, and then touches JAOT_PATCH_STAMP.
set(JAOT_PATCH_DIR ${PROJECT_BINARY_DIR}/patches/classes)
set(JAOT_PATCH_STAMP ${PROJECT_BINARY_DIR}/patches/classes.stamp)

block()
  set(root ${PROJECT_SOURCE_DIR}/runtime/java)
  set(work ${PROJECT_BINARY_DIR}/patches)
  set(quickStart -XX:+UseSerialGC -XX:TieredStopAtLevel=1)
  list(TRANSFORM quickStart PREPEND -J OUTPUT_VARIABLE javacQuickStart)
  set(javac ${JAOT_JDK}/bin/javac ${javacQuickStart} -proc:none -Werror)
  set(remapperAccess --add-exports=java.base/jdk.internal.classfile.components=ALL-UNNAMED)

  file(GLOB toolSources CONFIGURE_DEPENDS ${root}/tool/*.java)
  add_custom_command(
    OUTPUT ${work}/tool/ApplyPatches.class
    COMMAND ${javac} ${remapperAccess} -d ${work}/tool ${toolSources}
    DEPENDS ${toolSources}
    COMMENT "Compiling the tool that patches the JDK"
    VERBATIM)

  file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${root} ${root}/java.* ${root}/jdk.*)
  foreach(module IN LISTS modules)
    file(GLOB_RECURSE moduleSources CONFIGURE_DEPENDS ${root}/${module}/*.java)
    list(APPEND sources ${moduleSources})
    list(APPEND moduleFlags --patch-module=${module}=${root}/${module})
    if(NOT module STREQUAL java.base)
      list(APPEND moduleFlags --add-exports=java.base/jaot.patch=${module})
    endif()
  endforeach()

  # javac compiles several modules at once only with a module source path, which may be empty. Concatenation is
  # inline because patches run before invokedynamic works.
  add_custom_command(
    OUTPUT ${JAOT_PATCH_STAMP}
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${work}/compiled ${JAOT_PATCH_DIR}
    COMMAND ${javac} --module-source-path ${work}/tool ${moduleFlags} -XDstringConcat=inline -d ${work}/compiled
            ${sources}
    COMMAND ${JAOT_JDK}/bin/java ${quickStart} ${remapperAccess} -cp ${work}/tool ApplyPatches ${work}/compiled
            ${JAOT_PATCH_DIR}
    COMMAND ${CMAKE_COMMAND} -E touch ${JAOT_PATCH_STAMP}
    DEPENDS ${work}/tool/ApplyPatches.class ${sources}
    COMMENT "Patching the JDK's classes"
    VERBATIM)
  add_custom_target(jdk-patches DEPENDS ${JAOT_PATCH_STAMP})
endblock()
