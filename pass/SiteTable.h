// An object file's site records, laid out as rt/abi/Probes.h says.
//
// The table is private to its object and refers to no function. So it keeps no
// code alive, survives any choice among COMDATs, and needs nothing of the
// linker; the runtime merges equal sites when a constructor hands it over.

#ifndef DWELL_PASS_SITETABLE_H
#define DWELL_PASS_SITETABLE_H

#include <map>
#include <vector>

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Constants.h"

#include "pass/Locations.h"
#include "rt/abi/Probes.h"

namespace dwell {

struct SiteInfo {
  abi::SiteKind Kind;
  std::string Symbol;
  Place Where;
  bool IsLocal = false;
  std::string FileDigest = {};

  /// A definition's site, of the kind that its marks say.
  static SiteInfo of(const llvm::Function &F);

  bool operator<(const SiteInfo &Other) const;
};

/// The addresses that a probe needs.
struct SiteRef {
  llvm::Constant *Record, *Cell;
};

class SiteTable {
public:
  explicit SiteTable(llvm::Module &M) : M(M) {}

  SiteRef add(SiteInfo Site);

  /// Emits the table and its constructor, after the last add().
  void finish();

private:
  llvm::Constant *string(llvm::StringRef Text);
  llvm::Constant *record(const SiteInfo &Site, size_t Index);
  void emitConstructor(llvm::Constant *Table);

  llvm::Module &M;
  std::map<SiteInfo, size_t> Indexes;
  llvm::StringMap<llvm::Constant *> Strings;
  /// Stand-ins until the sizes are known.
  llvm::GlobalVariable *Records = nullptr, *Cells = nullptr;
};

} // namespace dwell

#endif
