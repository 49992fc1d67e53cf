// Writes an object file's work maps, as rt/abi/WorkMap.h describes them.

#ifndef DWELL_PASS_WORK_WORKMAPS_H
#define DWELL_PASS_WORK_WORKMAPS_H

#include "llvm/ADT/StringMap.h"

#include "pass/support/SourceFiles.h"
#include "pass/work/Flow.h"

namespace llvm {
class Constant;
class DILocation;
class GlobalVariable;
} // namespace llvm

namespace dwell {

/// Dumps name it, so that `dwell diff` can tell when work was weighed
/// differently. Any change to a weight takes a new one.
inline constexpr unsigned WeightsVersion = 1;

/// What each unit of a value adds to a line.
struct Charge {
  /// Null without line information.
  const llvm::DILocation *Where;
  unsigned Value;
  uint64_t Work, Calls;
};

struct WorkMapRef {
  llvm::Constant *Map;
  uint64_t Hash;
};

class WorkMaps {
public:
  WorkMaps(llvm::Module &M, SourceFiles &Files) : M(M), Files(Files) {}

  WorkMapRef add(const llvm::Function &F, const FlowPlan &Plan,
                 llvm::ArrayRef<Charge> Charges);

  /// Emits what the maps share, after the last add().
  void finish();

private:
  class Encoder;

  uint64_t offsetOf(llvm::StringRef Text);

  llvm::Module &M;
  SourceFiles &Files;
  std::string Texts;
  llvm::StringMap<uint64_t> Offsets;
  size_t MostCounters = 0;
  /// Maps refer to these until finish() knows their sizes.
  llvm::GlobalVariable *TextsPlaceholder = nullptr, *SparePlaceholder = nullptr;
};

} // namespace dwell

#endif
