// Functions that an allocator may define, and that then do not call malloc.

#include <string.h>

// NOLINTBEGIN(readability-identifier-naming): these are libc's names.
void *__libc_malloc(size_t);
void *__libc_realloc(void *, size_t);
// NOLINTEND(readability-identifier-naming)

char *strndup(const char *Text, size_t Most) {
  const size_t Length = strnlen(Text, Most);
  char *Copy = memcpy(__libc_malloc(Length + 1), Text, Length);
  Copy[Length] = 0;
  return Copy;
}
char *strdup(const char *Text) {
  return strcpy(__libc_malloc(strlen(Text) + 1), Text);
}
char *realpath(const char *Path, char *Buffer) {
  return strcpy(Buffer ? Buffer : __libc_malloc(strlen(Path) + 1), Path);
}
void *reallocarray(void *Old, size_t Count, size_t Each) {
  return __libc_realloc(Old, Count * Each);
}
