// Writes an object file's list of sites, as rt/abi/SiteList.h describes it.

#ifndef DWELL_PASS_PROBES_SITELIST_H
#define DWELL_PASS_PROBES_SITELIST_H

#include <string>

#include "llvm/ADT/ArrayRef.h"

#include "rt/abi/SiteList.h"

namespace dwell {

struct SiteInfo {
  abi::SiteKind Kind;
  std::string Symbol;
  std::string File = {};
  unsigned Line = 0;
  bool IsLocal = false;
  std::string FileDigest = {};
  /// The function can return without having become current.
  bool HasBriefPath = false;
  /// Its probe is the first in a function that the compiler has finished
  /// inlining into others, link-time optimisation aside.
  bool StartsFunction = false;
  bool IsTimed = false;
  bool CountsWork = false;
  /// A sibling call that comes round may be made while it is current. This is
  /// found out after the site is added, and is no part of its identity.
  mutable bool MayJump = false;
  /// What the optimiser added to the symbol of a copy. It is not listed, but it
  /// gives the copy a cell of its own, by which samples find the copy's code.
  std::string CopySuffix = {};
  /// How many lines a function's definition has, or 0 if that is unknown.
  unsigned LineCount = 0;

  bool operator<(const SiteInfo &Other) const;
};

std::string encodeSites(llvm::ArrayRef<const SiteInfo *> Sites);

} // namespace dwell

#endif
