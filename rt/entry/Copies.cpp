#include "rt/entry/Copies.h"

#include <dlfcn.h>
#include <errno.h>

#include "rt/base/Complaints.h"
#include "rt/process/Process.h"
#include "rt/support/DynamicSection.h"
#include "rt/support/Machine.h"
#include "rt/threads/EmptyWindows.h"

// Weak, so that a static link neither needs it nor warns of it.
#pragma weak dlopen

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int __cxa_atexit(void (*)(void *), void *, void *);

namespace dwell {

abi::Copy dwellThisCopy = {&OwnEntryPoints, nullptr};

namespace {

using abi::Copy;
using abi::CopyNote;
using abi::EntryPoints;

struct Search {
  /// The choice of a copy that has already made one.
  const EntryPoints *Chosen = nullptr;
  /// The first copy in load order, to which probes bind if they can.
  Copy *First = nullptr;
  const char *OtherAbiLibrary = nullptr;
  unsigned OtherAbi = 0;
};

/// The library that holds this copy; empty if the program does.
const char *OwnLibrary = "";
Atomic<bool> IsSetUp;

void consider(const CopyNote &Found, const char *Library, Search &State) {
  if (Found.Header.n_type != DWELL_ABI_VERSION) {
    State.OtherAbiLibrary = Library;
    State.OtherAbi = Found.Header.n_type;
    return;
  }
  Copy *Other = Found.Target.get();
  if (Other == &dwellThisCopy)
    OwnLibrary = Library;
  if (!State.First)
    State.First = Other;
  if (!State.Chosen)
    State.Chosen = __atomic_load_n(&Other->Primary, __ATOMIC_ACQUIRE);
}

void search(Search &State) {
  forEachLoadedObject([&](const LoadedObject &Each, const char *File) {
    Each.forEachNote("dwell", [&](const Elf64_Nhdr &Header, Text) {
      consider(reinterpret_cast<const CopyNote &>(Header), File, State);
    });
    return true;
  });
}

void choose(void *) {
  Search State;
  search(State);
  if (State.OtherAbiLibrary) {
    noteStandardError();
    complainOfOtherAbi(State.OtherAbi, State.OtherAbiLibrary);
  }
  if (!State.Chosen)
    State.Chosen = State.First ? State.First->Own : &OwnEntryPoints;
  __atomic_store_n(&dwellThisCopy.Primary, State.Chosen, __ATOMIC_RELEASE);
}

bool isPrimary() { return &primary() == &OwnEntryPoints; }

/// Whether this copy came with the program and not by dlopen. Such objects come
/// first in load order, up to the last that one of them needs.
bool wasLoadedAtStart() {
  auto BaseName = [](Text File) { return File.from(File.throughLast('/')); };
  unsigned Index = 0, LastNeeded = 0;
  bool WasFound = false;
  forEachLoadedObject([&](const LoadedObject &Each, const char *) {
    WasFound = Each.holds(reinterpret_cast<uintptr_t>(&dwellThisCopy));
    DynamicSection(Each).forEachNeed([&](Text Needed) {
      unsigned Position = 0;
      forEachLoadedObject([&](const LoadedObject &, const char *File) {
        const bool Matches = BaseName(File) == BaseName(Needed);
        LastNeeded = max(LastNeeded, Matches ? Position : 0);
        ++Position;
        return !Matches;
      });
    });
    return !WasFound && ++Index <= LastNeeded;
  });
  return WasFound;
}

void setUpOnce(bool IsFromLibrary) {
  if (!isPrimary() || !Process::ensureStarted() || IsSetUp.exchange(true))
    return;
  const int Before = errno;
  // The library is pinned, since the runtime's thread, handlers and state must
  // outlive any dlclose.
  // dwell's own library is also made global, so that it hears of later objects.
  if (*OwnLibrary && dlopen)
    dlopen(OwnLibrary,
           RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE |
               (Text(OwnLibrary).endsWith("/libdwell.so") ? RTLD_GLOBAL : 0));
  moveEmptyWindows();
  Process::installHooks();
  // If the constructor of a library that came with the program calls exit, no
  // destructor runs. Otherwise this handler runs after the last dump.
  if (IsFromLibrary && wasLoadedAtStart())
    __cxa_atexit([](void *) { Process::dumpBeforeLeaving({DumpReason::Exit}); },
                 nullptr, nullptr);
  errno = Before;
}

// Priorities below 101 are reserved for the toolchain. The runtime uses them to
// start before, and end after, all of the program's own code.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"
#endif

// Before the constructors that add the sites of the same program or library.
[[gnu::constructor(0)]] void onLoad() {
  if (isPrimary())
    return setUpOnce(*OwnLibrary);
  primary().AddSites(nullptr);
  IsSetUp.store(true);
}

[[gnu::destructor(1)]] void onUnload() {
  if (!isPrimary())
    return;
  // Destructors run inside one exit handler. A handler that is registered now
  // runs after that one, and so after those of every other library.
  auto Finish = [](void *) { Process::finish({DumpReason::Exit}); };
  if (__cxa_atexit(Finish, nullptr, nullptr))
    Finish(nullptr);
}

#pragma GCC diagnostic pop

} // namespace

bool hasBeenConstructed() { return IsSetUp.load(); }

void setUpForLibrary() { setUpOnce(true); }

const abi::EntryPoints &choosePrimary() {
  dwellCallSavingVectors(choose, nullptr);
  return *__atomic_load_n(&dwellThisCopy.Primary, __ATOMIC_ACQUIRE);
}

} // namespace dwell
