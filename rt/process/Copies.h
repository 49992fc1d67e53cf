// One runtime a process.
//
// A program and its libraries may each hold a copy of the runtime, with symbols
// that the others cannot see. The copies find each other by an ELF note and
// choose a primary, to which the rest pass every call. Their own thread-local
// words never leave the state in which every probe takes its slow path.

#ifndef DWELL_RT_PROCESS_COPIES_H
#define DWELL_RT_PROCESS_COPIES_H

#include "rt/abi/Probes.h"
#include "rt/include/dwell.h"
#include "rt/support/Atomic.h"

namespace dwell {

struct Site;

/// Part of the ABI: entries are only ever added, at the end.
struct EntryPoints {
  abi::Windows (*Start)(const abi::SiteRecord *);
  abi::Windows (*Finish)(void *Caller);
  abi::Windows (*Move)(const abi::SiteRecord *, void *Caller, uint64_t Hits);
  void (*AddSites)(const abi::SiteRecord *, size_t Count);
  void *(*HostCall)(abi::HostCall, int, void *);

  const char *(*BeginPhase)(const char *Name, const char *Subject);
  void (*EndPhase)(const char *Name);
  void (*Count)(const char *Name, int64_t Amount);
  void (*SetPaused)(bool);
  void (*Reset)();
  int (*Dump)(const char *Path);
  dwell_profile *(*Snapshot)(bool IncludeUnused);
  void (*FreeSnapshot)(dwell_profile *);
  Site *(*SiteFor)(const char *Name, const char *File, int Line);
  abi::Windows (*StartSite)(Site *, bool IsExternal);
};

/// This copy's.
extern const EntryPoints OwnEntryPoints;

/// What the note leads to.
struct Copy {
  const EntryPoints *Own;
  Atomic<const EntryPoints *> Primary;
};

// NOLINTNEXTLINE(readability-identifier-naming): the note names it.
extern "C" Copy dwellThisCopy;

/// Libraries' constructors run before the program's. So that they too leave a
/// dump, the first of them does what this copy's constructor would.
void setUpForLibrary();

const EntryPoints &choosePrimary();

inline const EntryPoints &primary() {
  const EntryPoints *Chosen = dwellThisCopy.Primary.load();
  return DWELL_LIKELY(Chosen) ? *Chosen : choosePrimary();
}

} // namespace dwell

#endif
