// An object file's site records, laid out as rt/abi/Probes.h says.
//
// The table is private to its object and refers to no function. So it keeps no
// code alive, stays valid whichever copy of an inline function the linker
// keeps, and needs no linker support. A constructor hands it to the runtime,
// which merges equal sites.

#ifndef DWELL_PASS_PROBES_SITETABLE_H
#define DWELL_PASS_PROBES_SITETABLE_H

#include <map>
#include <vector>

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Constants.h"

#include "pass/support/SourceFiles.h"
#include "rt/abi/Probes.h"

namespace dwell {

struct SiteInfo {
  abi::SiteKind Kind;
  std::string Symbol;
  std::string File = {};
  unsigned Line = 0;
  bool IsLocal = false;
  std::string FileDigest = {};

  /// Returns the site of a definition. Its attributes decide the kind. It has a
  /// digest if a prefix map changed its path, which other files may then share.
  static SiteInfo of(const llvm::Function &F, SourceFiles &Files);

  bool operator<(const SiteInfo &Other) const;
};

/// The addresses that a probe needs.
struct SiteRef {
  llvm::Value *Record, *Cell;
};

class SiteTable {
public:
  /// When the runtime learns of the table's sites.
  enum class Listing : bool { AtLoad, AtFirstCall };

  SiteTable(llvm::Module &M, SourceFiles &Files, Listing When = Listing::AtLoad)
      : M(M), Files(Files), When(When) {}

  SiteRef add(SiteInfo Site);
  SourceFiles &files() const { return Files; }

  /// Emits the table and its constructor, after the last add().
  void finish();

private:
  llvm::Constant *string(llvm::StringRef Text);
  llvm::Constant *record(const SiteInfo &Site, size_t Index);
  void emitConstructor(llvm::Constant *Table);

  llvm::Module &M;
  SourceFiles &Files;
  Listing When;
  std::map<SiteInfo, size_t> Indexes;
  llvm::StringMap<llvm::Constant *> Strings;
  /// Probes refer to these stand-ins until finish() knows the arrays' sizes.
  llvm::GlobalVariable *Records = nullptr, *Cells = nullptr;
};

} // namespace dwell

#endif
