// Finds the paths on which a function need not become current.
//
// A path is brief if it leads from the entry to a return through few
// instructions, with no loop and no call. Probes would cost about as much as it
// does, so it is only counted, and samples give it its time. The function is
// made current where control leaves the brief blocks, and is finished where
// control comes back to them.

#ifndef DWELL_PASS_PROBES_BRIEFPATHS_H
#define DWELL_PASS_PROBES_BRIEFPATHS_H

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Function.h"

namespace dwell {

/// A block that control reaches from the other side of the brief blocks'
/// border.
struct Crossing {
  llvm::BasicBlock *Into;
  /// The compiler expects next to no call to come this way.
  bool IsRare;
};

struct BriefPaths {
  llvm::SmallPtrSet<llvm::BasicBlock *, 8> Blocks;
  llvm::SmallVector<Crossing, 4> Crossings;

  /// The result is empty unless it is likely to make \p F's probes cheaper.
  static BriefPaths of(llvm::Function &F);

  bool empty() const { return Blocks.empty(); }
};

} // namespace dwell

#endif
