// Asks the loader for a definition, unnoticed by the program and the figures.

#ifndef DWELL_RT_HEAP_LOOKUP_H
#define DWELL_RT_HEAP_LOOKUP_H

#include <dlfcn.h>
#include <errno.h>

#include "rt/heap/Recorder.h"

// A definition in the program takes the place of one that is marked so.
#define DWELL_INTERPOSER [[gnu::weak, gnu::visibility("default")]]

namespace dwell::heap {

/// \p Scope is as dlsym takes it. Returns \p Otherwise if there is none.
template <class Function>
Function *lookUp(void *Scope, const char *Symbol,
                 Function *Otherwise = nullptr) {
  const int Before = errno;
  const bool WasInside = Local.IsInside;
  Local.IsInside = true;
  void *Found = dlsym(Scope, Symbol);
  // The second call frees the message that the first has made.
  if (!Found && dlerror())
    dlerror();
  Local.IsInside = WasInside;
  errno = Before;
  return Found ? reinterpret_cast<Function *>(Found) : Otherwise;
}

} // namespace dwell::heap

#endif
