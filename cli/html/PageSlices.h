// The finished figures that a page adds up: probe cost is taken off, and
// samples have divided the time among brief paths, inside rows and lines.
//
// A cell is what one part did in one path of phases, or outside all of them.
// Finishing is not linear, since a time stops at zero and samples are pooled.
// So for each set of cells that one name chooses, a union holds what its
// figures have beyond the sum of its cells'. Most rows have nothing there.

#ifndef DWELL_CLI_HTML_PAGESLICES_H
#define DWELL_CLI_HTML_PAGESLICES_H

#include "cli/html/PageTree.h"

#include "llvm/ADT/MapVector.h"

namespace dwell {

/// The numbers that follow a row's amount of each metric.
enum EvidenceField : unsigned {
  /// The raw time less the wall time.
  TakenOffNsField = metric::NumMetrics,
  ProbeNsField,
  EstimatedNsField,
  LooksField,
  DividedNsField,
  SamplesField,
  /// The time that samples stood for when they were taken. Rows have none.
  SampledNsField,
  /// The calls that a line made. Rows have none.
  CallsMadeField,
  /// These two are what the self evidence has beyond the inclusive evidence.
  SelfDividedNsField,
  SelfSamplesField,
  NumFields
};

/// A difference may be negative, and then wraps.
using Fields = Numbers<uint64_t, unsigned, 0, NumFields>;
using FieldsByIndex = llvm::MapVector<uint32_t, Fields>;

struct Slice {
  /// The keys are the tree's rows, its sample groups and its call samples. What
  /// a call sample stands for depends on the paths chosen, so it has only its
  /// count and its time as it was taken.
  FieldsByIndex Rows, Samples, Calls;
  /// What a choice that leaves it out is said to leave out.
  Amounts Total;
};

struct PageUnion : Slice {
  /// Indexes of cells, in order.
  std::vector<uint32_t> Cells;
  /// It applies only where phases are chosen. Others apply only where not.
  bool IsOfPhases = false;
};

struct PageCell : Slice {
  /// The position of its part among the tracks of all groups.
  uint32_t Part = 0;
  /// The cell with NoIndex has the part's figures less those of its other
  /// cells.
  uint32_t Path = NoIndex;
  /// The unions whose first cell this is.
  std::vector<PageUnion> Unions;
};

/// \p Tree is that of the sum of \p Parts. \p IsRaw leaves probe cost in.
std::vector<PageCell> cellsOf(const Recording &Tables, const PageParts &Parts,
                              const PageTree &Tree, bool IsRaw);

} // namespace dwell

#endif
