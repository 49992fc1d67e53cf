// How copies of the runtime in one process find and call each other. Any change
// here needs a new ABI version.

#ifndef DWELL_RT_ABI_ENTRYPOINTS_H
#define DWELL_RT_ABI_ENTRYPOINTS_H

#include <elf.h>

#include "rt/abi/Coroutines.h"
#include "rt/abi/SiteList.h"
#include "rt/abi/WorkMap.h"
#include "rt/include/dwell.h"

namespace dwell::abi {

/// The functions of one copy.
struct EntryPoints {
  /// \p From is the address to which the probe returns.
  Windows (*Start)(SiteCell *, uintptr_t From);
  Windows (*CountCall)(SiteCell *, uintptr_t From);
  Windows (*Enter)(SiteCell *);
  Windows (*Finish)(void *Caller);
  Windows (*Move)(SiteCell *, void *Caller, uint64_t Hits);
  Tally *(*FindTally)(const WorkMap *, void *Window);
  void (*AddSites)(SiteTable *);
  void *(*OnHostCall)(HostCall, int, void *);

  const char *(*BeginPhase)(const char *Name, const char *Subject);
  void (*EndPhase)(const char *Name);
  void (*Count)(const char *Name, int64_t Amount);
  void (*SetPaused)(bool);
  void (*Reset)();
  int (*Dump)(const char *Path);
  dwell_profile *(*Snapshot)(bool IncludeUnused);
  void (*FreeSnapshot)(dwell_profile *);
  dwell_site *(*SiteFor)(const char *Name, const char *File, int Line);
  Windows (*StartSite)(dwell_site *, bool IsExternal);
  TimedStart (*StartTimed)(SiteCell *, void *Frame);
  void (*FinishTimed)(SiteCell *, void *Caller, TimedStart);
  void (*NoteAlloc)(const void *Block, size_t Bytes);
  void (*NoteFree)(const void *Block);
  /// Takes what a dwell_call holds.
  void (*FinishCall)(void *);
  const TaskEntryPoints *Tasks;
};

struct Copy {
  const EntryPoints *Own;
  /// The table that this copy passes calls to, or null until it has chosen one.
  /// Every access is atomic.
  const EntryPoints *Primary;
};

/// The ELF note of a copy. Its owner is "dwell" and its type the ABI version.
struct CopyNote {
  Elf64_Nhdr Header;
  char Owner[8];
  Relative<Copy> Target;
};

} // namespace dwell::abi

#endif
