// The work of one program on both sides of a diff, over one call tree, with the
// weights that make the sides comparable.

#ifndef DWELL_CLI_ANALYSIS_PAIREDWORK_H
#define DWELL_CLI_ANALYSIS_PAIREDWORK_H

#include "cli/analysis/Comparison.h"

#include "llvm/ADT/APInt.h"

namespace dwell {

/// A value for the old side, and one for the new.
template <typename Value> using BothSides = std::array<Value, 2>;

/// Returns \p Count as an integer in which no product of the gate overflows.
inline llvm::APInt wide(uint64_t Count) { return {256, Count}; }

struct PairedWork {
  struct Path {
    uint32_t Parent;
    /// An index into Comparison::Functions.
    uint32_t Function;
    BothSides<uint64_t> Calls{}, InclusiveWork{};
    /// An index into Weights.
    uint32_t Weight = Whole;
  };

  /// The calls of a function that lie in no other call of it.
  struct OuterCalls {
    std::vector<uint32_t> Paths;
    BothSides<uint64_t> Calls{}, Work{};
    /// It looks renamed, but is taken for one function in the place of another.
    bool IsReplaced = false;
  };

  /// A side's work counts as Wanted / Made of itself. That puts both sides on
  /// one scale, on which a run counts as the product of their numbers of runs.
  struct Weight {
    llvm::APInt Wanted;
    BothSides<uint64_t> Made;
  };
  enum : uint8_t { Whole, LeftOut };

  /// \p Changes holds each side's index into Comparison::Functions of each of
  /// its entries. \p IsEach tells by that index what --each matches.
  PairedWork(const Comparison &C, BothSides<const ProgramWork *> Sides,
             const BothSides<std::vector<uint32_t>> &Changes,
             const std::vector<bool> &IsEach);

  /// Whether the sides made different numbers of calls that --each matches, so
  /// that some work does not count whole.
  bool isReweighted() const { return Weights.size() > 2; }

  /// Returns the weighted sum of \p Items of the side at \p Side.
  llvm::APInt sumOf(size_t Side, llvm::ArrayRef<ProgramWork::Item> Items) const;
  /// Returns the work that \p Item counts for in one run.
  double weighed(size_t Side, const ProgramWork::Item &Item) const;
  /// The weighted sum that stands for a work of 1 in each run.
  double scale() const { return Weights[Whole].Wanted.roundToDouble(); }

  BothSides<const ProgramWork *> Sides;
  /// Parents come first.
  std::vector<Path> Paths;
  /// The index in Paths of each path of a side.
  BothSides<std::vector<uint32_t>> PathOf;
  /// The functions that --each matches, by index into Comparison::Functions.
  std::map<uint32_t, OuterCalls> Matched;
  std::vector<Weight> Weights;

private:
  void pairPaths(const BothSides<std::vector<uint32_t>> &Changes);
  void findOuterCalls(const std::vector<bool> &IsEach);
  void findReplaced(const Comparison &C);
  void weigh(const std::vector<bool> &IsEach);
  /// Returns the weight of work that was done in \p Calls.
  uint32_t atEqualCalls(BothSides<uint64_t> Calls);
};

} // namespace dwell

#endif
