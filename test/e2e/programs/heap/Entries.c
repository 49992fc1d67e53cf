// Gets blocks of 2, 4, 8, 16, 32 and 64 bytes in ways other than malloc, and
// keeps the last.

#include <stdlib.h>
#include <string.h>

#if defined(JEMALLOC)
#include <jemalloc/jemalloc.h>

void *allocate(void) {
  free(mallocx(2, 0));
  dallocx(malloc(4), 0);
  sdallocx(rallocx(mallocx(8, 0), 16, 0), 16, 0);
  free(mallocx(32, MALLOCX_ZERO));
  void *Kept = mallocx(64, 0);
  xallocx(Kept, 64, 0, 0);
  return Kept;
}
#elif defined(MIMALLOC)
#include <mimalloc.h>

void *allocate(void) {
  free(mi_strdup("a"));
  mi_free(malloc(4));
  mi_free_size(mi_reallocn(mi_zalloc(8), 2, 8), 16);
  free(mi_calloc_aligned(4, 8, 64));
  mi_free(mi_heap_malloc(mi_heap_get_default(), 1000));
  return mi_malloc(64);
}
#elif defined(TCMALLOC)
void *tc_malloc(size_t), *tc_calloc(size_t, size_t), *tc_newarray(size_t);
void *tc_realloc(void *, size_t), *tc_memalign(size_t, size_t);
void tc_free(void *), tc_deletearray(void *);

void *allocate(void) {
  free(tc_calloc(1, 2));
  tc_deletearray(tc_newarray(4));
  tc_free(tc_realloc(malloc(8), 16));
  free(tc_memalign(64, 32));
  return tc_malloc(64);
}
#else
void *allocate(void) {
  static char Buffer[4096];
  realpath("/", Buffer);
  free(realpath("/", NULL));
  free(strndup("abcdef", 3));
  free(strdup("seven.."));
  return reallocarray(reallocarray(malloc(16), 4, 8), 8, 8);
}
#endif

int main(void) { return !allocate(); }
