// The work that --dwell-count=work counted on each line. Its frames are those
// of a PlaceTable, and come from the compiler, so they need no binary.

#ifndef DWELL_CLI_MODEL_LINEWORK_H
#define DWELL_CLI_MODEL_LINEWORK_H

#include "cli/model/Index.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"

#include <vector>

namespace dwell {

/// What one context counted on one line, under one chain of inlined calls.
struct LineWork {
  /// In a Track, it is the index of a row.
  uint32_t Context = NoIndex;
  /// The innermost frame, or NoIndex for code without line information.
  uint32_t Frame = NoIndex;
  uint64_t Work = 0;
  /// The calls that the line made, whether or not their callees are profiled.
  uint64_t Calls = 0;

  bool isZero() const { return Work == 0 && Calls == 0; }
};

/// Adds up the work that has one context and one frame.
class LineWorkSums {
public:
  /// It passes over an entry that is zero, or whose context is NoIndex.
  void add(const LineWork &New);
  /// \p Moved holds the context here of each context of \p Other.
  void add(llvm::ArrayRef<LineWork> Other, llvm::ArrayRef<uint32_t> Moved);

  /// Takes from both sums what they have in common, which may leave entries
  /// that are zero. \p Moved holds the context here of each of \p Other.
  void cancel(LineWorkSums &Other, llvm::ArrayRef<uint32_t> Moved);
  /// Takes \p Part from its sum, down to zero at most.
  void subtract(LineWork Part) { cancel(Part, Part.Context); }

  /// Returns the index of the sum that \p Like would be added to, or NoIndex.
  uint32_t find(const LineWork &Like) const;
  const std::vector<LineWork> &all() const { return Sums; }

private:
  void cancel(LineWork &Other, uint32_t Context);

  std::vector<LineWork> Sums;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> Indexes;
};

} // namespace dwell

#endif
