// malloc and its kin for a program with shared libraries. The loader finds the
// recorder's first, and each passes its call to the definition that comes next.
// libc defines them all, so this changes no object's choice of an allocator.

#ifndef DWELL_RT_HEAP_INTERPOSEDMALLOC_H
#define DWELL_RT_HEAP_INTERPOSEDMALLOC_H

namespace dwell::heap {

/// Finds the allocator and joins the objects that are loaded, unless that has
/// been done. The first allocation calls it, which comes before there is a
/// second thread and before dlopen loads anything.
void ensureStarted();

/// Returns the recorder's function that is \p Function or passes its calls to
/// it, or else null.
void *interposerOf(void *Function);

} // namespace dwell::heap

#endif
