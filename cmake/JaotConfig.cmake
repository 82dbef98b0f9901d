# find_package(Jaot) gives the imported program Jaot::jaot, and:
#
#   jaot_add_executable(<name> [JARS <file or add_jar target>...] [MAIN_CLASS <class>]
#                       [LINK <file or library target>...] [OPTIONS <jaot option>...])
#
# Without MAIN_CLASS, the first jar's manifest names it. LINK takes JNI code: static libraries are linked in and
# shared ones carried inside. The executable is <name> in the current binary folder.
cmake_policy(VERSION 3.21...4.4)

if(NOT TARGET Jaot::jaot)
  get_filename_component(jaotPrefix ${CMAKE_CURRENT_LIST_DIR}/../../.. ABSOLUTE)
  add_executable(Jaot::jaot IMPORTED)
  set_target_properties(Jaot::jaot PROPERTIES IMPORTED_LOCATION ${jaotPrefix}/bin/jaot)
endif()

function(jaot_add_executable name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" MAIN_CLASS "JARS;LINK;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "jaot_add_executable: unknown arguments ${arg_UNPARSED_ARGUMENTS}")
  endif()

  set(words ${arg_OPTIONS} ${arg_MAIN_CLASS})
  foreach(jar IN LISTS arg_JARS)
    if(TARGET ${jar})
      get_target_property(file ${jar} JAR_FILE)
      list(APPEND inputs ${jar})
    else()
      get_filename_component(file ${jar} ABSOLUTE)
    endif()
    list(APPEND words ${file})
    list(APPEND inputs ${file})
  endforeach()
  foreach(library IN LISTS arg_LINK)
    if(TARGET ${library})
      list(APPEND words --link $<TARGET_FILE:${library}>)
    else()
      get_filename_component(library ${library} ABSOLUTE)
      list(APPEND words --link ${library})
    endif()
    list(APPEND inputs ${library})
  endforeach()

  # A target and a file cannot share a name under Ninja, so the target is <name>-jaot.
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${name})
  add_custom_command(
    OUTPUT ${output}
    COMMAND Jaot::jaot ${words} -o ${output} -MF ${output}.d
    DEPENDS Jaot::jaot ${inputs}
    DEPFILE ${output}.d
    COMMENT "Compiling Java executable ${name}"
    VERBATIM)
  add_custom_target(${name}-jaot ALL DEPENDS ${output})
endfunction()
