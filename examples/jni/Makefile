# One JNI program, built three ways:
#   make JAVA_HOME=/path/to/jdk-25 && out/linked Wikipedia
JAOT ?= jaot
OUT ?= out
CFLAGS += -std=c23 -O2 -fPIC -I$(OUT) -I$(JAVA_HOME)/include -I$(JAVA_HOME)/include/linux
COMPILE = $(JAOT) $(OUT)/Checksum.class --enable-native-access=ALL-UNNAMED

all: $(OUT)/linked $(OUT)/carried $(OUT)/separate

$(OUT)/Checksum.class $(OUT)/Checksum.h &: Checksum.java
	$(JAVA_HOME)/bin/javac -d $(OUT) -h $(OUT) $<

$(OUT)/checksum.o: checksum.c $(OUT)/Checksum.h
	$(CC) $(CFLAGS) -c $< -o $@

$(OUT)/libchecksum.so: $(OUT)/checksum.o
	$(CC) -shared $< -o $@

# The C code is part of the executable's own.
$(OUT)/linked: $(OUT)/checksum.o
	$(COMPILE) --link $< -o $@

# The shared library travels inside the executable.
$(OUT)/carried: $(OUT)/libchecksum.so
	$(COMPILE) --link $< -o $@

# The library is found when the program runs: LD_LIBRARY_PATH=out out/separate Wikipedia
$(OUT)/separate: $(OUT)/libchecksum.so
	$(COMPILE) -o $@

.PHONY: all
