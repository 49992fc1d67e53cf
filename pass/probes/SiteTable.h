// An object file's sites, laid out as rt/abi/SiteList.h says.
//
// The table is private to its object and refers to no function. So it keeps no
// code alive, stays valid whichever copy of an inline function the linker
// keeps, and needs no linker support. A constructor hands it to the runtime,
// which merges equal sites.

#ifndef DWELL_PASS_PROBES_SITETABLE_H
#define DWELL_PASS_PROBES_SITETABLE_H

#include <map>

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Constants.h"

#include "pass/probes/SiteList.h"
#include "pass/support/SourceFiles.h"

namespace dwell {

/// Returns the site of a definition. Its attributes decide the kind. It has a
/// digest if a prefix map changed its path, which other files may then share.
SiteInfo siteOf(const llvm::Function &F, SourceFiles &Files);

/// A probe reads Cell, and passes Handle to its slow path. Handle is the same
/// cell, or null for a probe that is to count nothing.
struct SiteRef {
  llvm::Value *Handle, *Cell;
};

class SiteTable {
public:
  /// When the runtime learns of the table's sites.
  enum class Listing : bool { AtLoad, AtFirstCall };

  SiteTable(llvm::Module &M, SourceFiles &Files, Listing When = Listing::AtLoad)
      : M(M), Files(Files), When(When) {}

  SiteRef add(SiteInfo Site);
  /// Sets MayJump for the site of \p Cell, if that is in this table.
  void noteSiblingCycle(const llvm::Value *Cell);
  /// Adds each file that the module's code comes from, inlined code included.
  /// A module without probes gets none, so that it needs no runtime.
  void addSources();
  SourceFiles &files() const { return Files; }

  /// Emits the table and its constructor, after the last add().
  void finish();

private:
  void emitConstructor(llvm::Constant *Table);

  llvm::Module &M;
  SourceFiles &Files;
  Listing When;
  std::map<SiteInfo, size_t> Indexes;
  llvm::DenseMap<const llvm::Value *, const SiteInfo *> ByCell;
  /// Probes refer to this until finish() knows the table's size.
  llvm::GlobalVariable *Placeholder = nullptr;
};

} // namespace dwell

#endif
