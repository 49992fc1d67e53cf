// Assigns instructions to source lines, in a way that gives the same hits at
// every optimisation level.

#ifndef DWELL_PASS_PROBES_SOURCELINES_H
#define DWELL_PASS_PROBES_SOURCELINES_H

#include <map>
#include <vector>

#include "llvm/ADT/DenseMap.h"

#include "pass/probes/SiteTable.h"

namespace llvm {
class DILocation;
} // namespace llvm

namespace dwell {

/// Numbers the lines of one function from 1. It must not have probes yet.
class SourceLines {
public:
  SourceLines(llvm::Function &F, SourceFiles &Files);

  /// Returns 0 for an instruction that belongs to no statement.
  unsigned of(const llvm::Instruction &I) const { return Numbers.lookup(&I); }
  unsigned of(const llvm::DILocation *Where);

  const SiteInfo &site(unsigned Number) const { return Sites[Number - 1]; }

private:
  void numberBlock(llvm::BasicBlock &Block);
  bool isClosingBrace(const llvm::DILocation &Where);

  SourceFiles &Files;
  SiteInfo Owner;
  std::vector<SiteInfo> Sites;
  std::map<std::pair<llvm::StringRef, unsigned>, unsigned> ByPlace;
  llvm::DenseMap<const llvm::Instruction *, unsigned> Numbers;
};

} // namespace dwell

#endif
