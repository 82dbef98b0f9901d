# Sets JAOT_JDK to a JDK 25: the one already chosen, else the first of $JAOT_JDK, $JAVA_HOME and the system's.
# As a script (cmake -P), prints that folder, or nothing.
function(jaot_check_jdk result folder)
  if(EXISTS ${folder}/release AND EXISTS ${folder}/lib/modules)
    file(STRINGS ${folder}/release version REGEX "^JAVA_VERSION=\"25[.\"]")
  endif()
  if(NOT version OR NOT EXISTS ${folder}/bin/javac)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

file(GLOB systemJdks /usr/lib/jvm/* ${CMAKE_CURRENT_LIST_DIR}/../.cache/jdk/lib/jvm)
find_path(JAOT_JDK release PATHS $ENV{JAOT_JDK} $ENV{JAVA_HOME} ${systemJdks} VALIDATOR jaot_check_jdk
          NO_DEFAULT_PATH DOC "The JDK 25 whose class library goes into executables")

if(CMAKE_SCRIPT_MODE_FILE)
  if(JAOT_JDK)
    message("${JAOT_JDK}")
  endif()
elseif(NOT JAOT_JDK)
  message(FATAL_ERROR "No JDK 25 was found. Install one (Temurin 25, or openjdk=25 from conda-forge) and set "
                      "JAOT_JDK or JAVA_HOME to its folder.")
endif()
