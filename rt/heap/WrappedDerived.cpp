// The functions that libc builds on malloc, for the calls that a program with a
// linked recorder makes itself. An allocator's own need not call malloc.

#include "rt/heap/Forwarding.h"

using namespace dwell::heap;

// NOLINTBEGIN(readability-identifier-naming): these are the linker's names.
extern "C" {

void *__real_malloc(size_t);
void __real_free(void *);
void *__real_reallocarray(void *, size_t, size_t);
char *__real_strdup(const char *);
char *__real_strndup(const char *, size_t);
wchar_t *__real_wcsdup(const wchar_t *);
char *__real_realpath(const char *, char *);

DWELL_REPLACEABLE void *__wrap_reallocarray(void *Old, size_t Count,
                                            size_t Each) {
  return reallocate(Old, productOf(Count, Each),
                    [=] { return __real_reallocarray(Old, Count, Each); });
}
DWELL_REPLACEABLE void *__wrap_strdup(const char *Text) {
  return allocateText<char>([=] { return __real_strdup(Text); });
}
DWELL_REPLACEABLE void *__wrap_strndup(const char *Text, size_t Most) {
  return allocateText<char>([=] { return __real_strndup(Text, Most); });
}
DWELL_REPLACEABLE void *__wrap_wcsdup(const wchar_t *Text) {
  return allocateText<wchar_t>([=] { return __real_wcsdup(Text); });
}
DWELL_REPLACEABLE void *__wrap_realpath(const char *Path, char *Buffer) {
  auto Next = [=] { return __real_realpath(Path, Buffer); };
  return Buffer ? Next() : allocateText<char>(Next);
}

/// A link names it to get this file. Under --as-needed, GNU ld keeps an
/// allocator's library only if an object before it asks for its functions.
void dwellWrappedDerived() { __real_free(__real_malloc(0)); }
}
// NOLINTEND(readability-identifier-naming)
