// LLVM spends a tenth of its time in glibc's malloc, and as much again waiting for page tables. The tools
// that compile link jemalloc instead, which reads its options from this symbol.
// NOLINTNEXTLINE(readability-identifier-naming): jemalloc's name
extern "C" const char *const malloc_conf = "thp:always";
