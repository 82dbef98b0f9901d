cmake_minimum_required(VERSION 4.4)
project(bit-count LANGUAGES C)

find_package(Jaot REQUIRED)
find_package(Java REQUIRED COMPONENTS Development)
find_package(JNI REQUIRED COMPONENTS JVM)
include(UseJava)

add_jar(classes BitCount.java ENTRY_POINT BitCount)

add_library(bits STATIC bits.c)
target_compile_features(bits PRIVATE c_std_23)
target_link_libraries(bits PRIVATE JNI::JNI)

jaot_add_executable(bit-count JARS classes LINK bits OPTIONS --enable-native-access=ALL-UNNAMED)
