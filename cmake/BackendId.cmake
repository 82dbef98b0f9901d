# Sets JAOT_BACKEND_ID to a hash of the sources that decide what object file a unit becomes. It is part of each
# key of the object cache, which therefore survives every other change to jaot.
file(GLOB backendSources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/compiler/analysis/* ${PROJECT_SOURCE_DIR}/compiler/backend/*
     ${PROJECT_SOURCE_DIR}/compiler/debug/* ${PROJECT_SOURCE_DIR}/compiler/frontend/* ${PROJECT_SOURCE_DIR}/compiler/passes/*)
foreach(header entry/Entries.def heap/Layout.h heap/Space.h kernels/Kernels.def loader/Class.h profile/Counters.h
               stack/CodeTable.h threads/Thread.h)
  list(APPEND backendSources ${PROJECT_SOURCE_DIR}/runtime/${header})
endforeach()
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${backendSources})

set(JAOT_BACKEND_ID "")
foreach(source ${backendSources})
  file(SHA1 ${source} hash)
  string(SHA1 JAOT_BACKEND_ID ${JAOT_BACKEND_ID}${hash})
endforeach()
