// Finds the function of one profile among those of others, by the rule in
// SiteTable.h.

#ifndef DWELL_CLI_MODEL_FUNCTIONINDEX_H
#define DWELL_CLI_MODEL_FUNCTIONINDEX_H

#include "cli/model/Profile.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

namespace dwell {

class FunctionIndex {
public:
  /// \p Index is any number by which the caller knows \p F.
  void add(const Function &F, uint32_t Index);

  /// Returns NoIndex if \p F was not added.
  uint32_t find(const Function &F) const;

  /// Returns the functions that \p F might be, if its file and module were not
  /// known.
  std::vector<uint32_t> namesakesOf(const Function &F) const;

private:
  /// Hashes of where a function is defined. Module is 0 if that is unknown.
  struct Origin {
    explicit Origin(const Function &F, uint32_t Index = NoIndex);
    uint64_t File, Digest, Module;
    uint32_t Index;
  };
  llvm::StringMap<llvm::SmallVector<Origin, 1>> ByKey;
};

} // namespace dwell

#endif
