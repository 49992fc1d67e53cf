// What one or more threads recorded, in the form in which it was written. Its
// sites, places and paths are indexes into the tables of a Recording.

#ifndef DWELL_CLI_MODEL_TRACK_H
#define DWELL_CLI_MODEL_TRACK_H

#include "cli/model/CallLog.h"
#include "cli/model/ChildIndex.h"
#include "cli/model/PhaseShares.h"
#include "cli/model/Profile.h"
#include "cli/model/SiteTable.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <map>

namespace dwell {

struct Row {
  uint32_t Parent = NoIndex;
  uint32_t Site = NoIndex;
  ColumnValues Values;
};

struct PhaseRow : Spread {
  uint32_t Parent = NoIndex;
  std::string Name;
  uint64_t InclusiveNs = 0;
};

class Track {
public:
  /// Each returns the index of the row that now holds \p New.
  uint32_t add(const Row &New) {
    const uint32_t Index = RowIndexes.findOrAdd(New.Parent, New.Site);
    if (Index == Rows.size())
      Rows.push_back(New);
    else
      Rows[Index].Values += New.Values;
    return Index;
  }
  uint32_t add(const PhaseRow &New);
  void add(const Subject &New);
  void add(const Counter &New);
  void add(const Thread &New);
  void add(const Sample &New) { Samples.add(New); }
  void add(const Track &Other);

  /// Each returns the index that add would, or NoIndex if it would be new.
  uint32_t findRow(uint32_t Parent, uint32_t Site) const {
    return RowIndexes.find(Parent, Site);
  }
  uint32_t findPhase(uint32_t Parent, const std::string &Name) const;
  uint32_t findSample(const Sample &Like) const { return Samples.find(Like); }

  ColumnValues &valuesOfRow(uint32_t Index) { return Rows[Index].Values; }
  /// The durations of the phase at \p Index.
  Spread &spreadOfPhase(uint32_t Index) { return Phases[Index]; }

  /// Returns the index here of each row of \p Other, or NoIndex.
  std::vector<uint32_t> findRows(const Track &Other) const;
  /// Returns the index in phases() of each of \p Paths, or NoIndex.
  std::vector<uint32_t> findPhases(const PhasePaths &Paths) const;

  /// Call this after the last record. It gives each row the site that \p Moved
  /// holds for its old one, unless that is empty, and adds up the rows that
  /// become equal. It then moves the blocking time of the library's lock
  /// wrappers to their callers.
  void finish(llvm::ArrayRef<uint32_t> Moved, const SiteTable &Sites);

  /// Parents come first.
  llvm::ArrayRef<Row> rows() const { return Rows; }
  const std::vector<PhaseRow> &phases() const { return Phases; }
  /// Call samples are among these.
  const std::vector<Sample> &samples() const { return Samples.all(); }
  /// These three are maps whose key is the name.
  const auto &subjects() const { return Subjects; }
  const auto &counters() const { return Counters; }
  const auto &threads() const { return Threads; }

  LineWorkSums WorkByLine;
  PhaseShares Shares;
  CallLog Calls;

private:
  /// Adds the rows of \p Other and all that refers to them. \p MovedSites is
  /// empty if the sites stay as they are.
  void addRows(const Track &Other, llvm::ArrayRef<uint32_t> MovedSites);
  void moveSites(llvm::ArrayRef<uint32_t> Moved);
  /// Gives the \p Columns of each row whose site \p IsWrapper to its nearest
  /// caller whose site is not.
  void moveToCallers(llvm::ArrayRef<format::RowColumn> Columns,
                     llvm::function_ref<bool(uint32_t)> IsWrapper);

  /// Unlike std::vector, this grows by realloc, which moves a large block
  /// without holding it twice.
  llvm::SmallVector<Row, 0> Rows;
  ChildIndex RowIndexes;
  SampleSums Samples;
  std::vector<PhaseRow> Phases;
  std::map<std::pair<uint32_t, std::string>, uint32_t> PhaseIndexes;
  std::map<std::string, Subject> Subjects;
  std::map<std::string, Counter> Counters;
  std::map<std::string, Thread> Threads;
};

/// Adds to \p Into the \p Kept ones of \p Nodes, which are rows or phases, and
/// their ancestors, as \p NodeAt gives them. Returns their new indexes.
template <typename NodeList, typename NodeFn>
std::vector<uint32_t> addWithAncestors(const NodeList &Nodes,
                                       std::vector<bool> Kept, NodeFn NodeAt,
                                       Track &Into) {
  for (size_t I = Nodes.size(); I-- != 0;)
    if (Kept[I] && Nodes[I].Parent != NoIndex)
      Kept[Nodes[I].Parent] = true;
  std::vector<uint32_t> Moved(Nodes.size(), NoIndex);
  for (size_t I = 0; I != Nodes.size(); ++I) {
    if (!Kept[I])
      continue;
    auto New = NodeAt(I);
    if (New.Parent != NoIndex)
      New.Parent = Moved[New.Parent];
    Moved[I] = Into.add(New);
  }
  return Moved;
}

} // namespace dwell

#endif
