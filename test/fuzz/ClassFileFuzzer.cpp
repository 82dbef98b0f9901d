// libFuzzer's entry to the class-file reader and the verifier. See docs/class-loading.md.
#include "test/fuzz/ExerciseClassFile.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  jaot::exerciseClassFile({data, size});
  return 0;
}
