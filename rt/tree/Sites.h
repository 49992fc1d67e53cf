// Every site of the process. Sites are copied out of the objects that define
// them, so they outlive dlclose, and equal ones from several objects are one.

#ifndef DWELL_RT_TREE_SITES_H
#define DWELL_RT_TREE_SITES_H

#include "rt/abi/SiteList.h"
#include "rt/base/Names.h"
#include "rt/support/GrowingArray.h"
#include "rt/tree/Module.h"

namespace dwell {

using abi::SiteKind;

/// Everything that tells one site from another. File and digest may be null.
struct SiteFacts {
  const Name *Symbol;
  const Name *File;
  const Name *FileDigest;
  uint32_t Line;
  SiteKind Kind;
  bool IsLocal;
  bool IsDynamic;
};

struct Site : SiteFacts {
  Atomic<Site *> Branches[2];
  uint32_t Number;
  /// The offset of its slot in every window. It is 0 until it is called often.
  Atomic<uint32_t> SlotOffset;
  /// Whether it is complete and belongs in a profile, even with no calls.
  Atomic<bool> IsListed;
  /// Whether a copy of the function can return without having become current.
  Atomic<bool> HasBriefPath;
  /// Whether a copy of the function times its calls.
  Atomic<bool> IsTimed;
  /// Whether a copy of the function counts its work.
  Atomic<bool> CountsWork;
  /// Whether a copy of the function has a sibling call that may come round.
  Atomic<bool> MayJump;
  /// Whether such a call may have put it on some thread's stack twice.
  Atomic<bool> Recurs;
  /// How many lines a function's definition has, or 0. Its copies may differ in
  /// this, because each has only the code that its own options leave.
  Atomic<uint32_t> LineCount;
  /// The copies of its code that have been noted.
  Atomic<const OwnedCode *> Copies;
  /// The first module that defined it. A call to an external has none.
  Atomic<Module *> Home;
  /// For a dynamic site, the same one as an external call.
  Atomic<Site *> AsExternal;
  /// The dump that last wrote it, and its index there.
  mutable uint32_t LastDump, DumpIndex;

  uint64_t key() const { return Number; }
  bool isLine() const { return Kind == SiteKind::Line; }
  bool isPhase() const { return Kind == SiteKind::Phase; }
  /// Whether its rows are no calls, and their time is the function's above.
  bool isPartOfFunction() const { return isLine() || isPhase(); }
  bool isExternal() const {
    return Kind == SiteKind::ExternalBody || Kind == SiteKind::ExternalCall;
  }

  /// Whether this is the definition of what \p Call calls, so that the two rows
  /// are one call.
  bool isBodyOf(const Site &Call) const {
    return Call.Kind == SiteKind::ExternalCall && Symbol == Call.Symbol &&
           (Kind == SiteKind::Function || Kind == SiteKind::ExternalBody ||
            Kind == SiteKind::Counted) &&
           !IsDynamic && !Call.IsDynamic;
  }
};

inline constexpr uint32_t MaxDynamicSites = 1'000'000;

/// Only Sites.cpp adds to it.
inline GrowingArray<Site> TheSites;

inline const GrowingArray<Site> &allSites() { return TheSites; }

/// The sites of source files, which are never listed. An element is null until
/// it is complete. Only Sites.cpp adds to it.
inline GrowingArray<Atomic<const Site *>> TheSources;

/// How many of the first sites this process inherited from the one that forked
/// it.
inline uint32_t NumInheritedSites;

// Each of these returns null if memory ran out.

/// The site is not listed yet if it is new.
Site *internSite(const SiteFacts &Facts);
Site *dynamicSite(const char *Symbol, const char *File, int Line);
Site *asExternal(Site &Dynamic);
/// A site of the runtime's own, which only appears where it has a row.
Site *unlistedSite(const char *Symbol);
/// That of what ran outside profiled functions.
Site *noFunctionSite();
/// That of the functions on the stack that are only counted. At a thread's
/// root,
/// \p First is the first of them, and each has a site of its own. A reader then
/// pools the samples only of threads that do the same work.
Site *unknownPathSite(const Site *First = nullptr);

inline bool isUnknownPath(const Site *Any) {
  return Any && Any->Kind == SiteKind::UnknownPath;
}

/// The site of the phase \p Label inside the path \p Around, which may be null.
Site *phaseSite(const Name &Label, const Site *Around);
/// Returns what phaseSite was given as the path around \p Path.
const Site *phaseAround(const Site &Path);
/// Whether the process has ever begun a phase.
bool hasPhaseSites();

/// These stand for no phase, and for any whose contexts are not kept apart.
extern Site NoPhaseSite, UnknownPhaseSite;

} // namespace dwell

#endif
