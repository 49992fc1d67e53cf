// Asks the loader for a definition, unnoticed by the program and the figures.

#ifndef DWELL_RT_HEAP_LOOKUP_H
#define DWELL_RT_HEAP_LOOKUP_H

#include <dlfcn.h>
#include <elf.h>
#include <errno.h>

#include "rt/heap/Recorder.h"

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

/// A program without position-independent code has a stub for each function
/// whose address it takes. That is no definition.
inline bool isStub(void *Function) {
  Dl_info Ignored;
  void *Symbol = nullptr;
  return dladdr1(Function, &Ignored, &Symbol, RTLD_DL_SYMENT) && Symbol &&
         static_cast<Elf64_Sym *>(Symbol)->st_shndx == SHN_UNDEF;
}

} // namespace dwell::heap

#endif
