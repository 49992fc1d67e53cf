#include "cli/html/PageSlices.h"

#include "cli/analysis/BriefTime.h"
#include "cli/analysis/Inside.h"
#include "cli/analysis/Selection.h"
#include "cli/model/RowsOfCalls.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {
namespace {

using IndexList = std::vector<uint32_t>;

/// What some threads recorded, by the rows of the page's tree.
struct Recorded {
  void add(const Sample &New) {
    for (const uint32_t Index : {New.Context, New.Callee})
      if (Index != NoIndex)
        Rows.insert({Index, {}});
    Samples.add(New);
  }

  void add(const Recorded &Other) {
    for (const auto &[Index, Values] : Other.Rows)
      Rows[Index] += Values;
    for (const Sample &Each : Other.Samples.all())
      Samples.add(Each);
    for (const LineWork &Each : Other.Work.all())
      Work.add(Each);
  }

  size_t size() const {
    return 1 + Rows.size() + Samples.all().size() + Work.all().size();
  }

  MapVector<uint32_t, ColumnValues> Rows;
  SampleSums Samples;
  LineWorkSums Work;
};

/// \p Own has no figures of the rows below it.
Fields fieldsOf(const Figures &Own) {
  Fields F;
  for (unsigned I = 0; I != metric::NumMetrics; ++I)
    F[I] = Own.Self[static_cast<Metric>(I)];
  const Evidence &Both = Own.InclusiveEvidence;
  F[TakenOffNsField] = Both.RawNs - Own.Self[metric::Wall];
  F[ProbeNsField] = Both.ProbeNs;
  F[EstimatedNsField] = Both.EstimatedNs;
  F[LooksField] = Both.Looks;
  F[DividedNsField] = Both.DividedNs;
  F[SamplesField] = Both.Samples;
  F[SelfDividedNsField] = Own.SelfEvidence.DividedNs - Both.DividedNs;
  F[SelfSamplesField] = Own.SelfEvidence.Samples - Both.Samples;
  return F;
}

/// Takes the figures of \p Cells from \p Whole. A row stays if it has figures
/// left, or if no cell names it.
void subtractCells(Slice &Whole, ArrayRef<const PageCell *> Cells) {
  for (FieldsByIndex Slice::*Table :
       {&Slice::Rows, &Slice::Samples, &Slice::Calls}) {
    DenseSet<uint32_t> Named;
    for (const PageCell *Each : Cells)
      for (const auto &[Index, Own] : Each->*Table) {
        (Whole.*Table)[Index] -= Own;
        Named.insert(Index);
      }
    FieldsByIndex Left;
    for (const auto &Entry : Whole.*Table)
      if (!Entry.second.isZero() || !Named.contains(Entry.first))
        Left.insert(Entry);
    Whole.*Table = std::move(Left);
  }
  for (const PageCell *Each : Cells)
    Whole.Total -= Each->Total;
}

/// Returns the sets of parts that a name of processes and a name of threads
/// choose together, the largest first. Threads whose names differ only in their
/// numbers are such a set too.
std::vector<IndexList> namedSetsOf(const PageParts &Parts) {
  std::map<std::pair<std::string, std::string>, IndexList> ByName;
  uint32_t Part = 0;
  for (const Section &Group : Parts.groups()) {
    std::vector<std::string> Owners{"", utostr(Part)};
    if (!Group.Processes.empty()) {
      const Process &P = Group.Processes.front();
      Owners.insert(Owners.end(), {"program " + P.Program, "label " + P.label(),
                                   "kind " + kindOf(P)});
    }
    for (const auto &Entry : Group.Tracks) {
      const std::string &Name = Entry.first.first;
      std::string Kind = Name;
      erase_if(Kind, isDigit);
      for (const std::string &Owner : Owners)
        for (const std::string &Thread :
             {std::string(), utostr(Part), "name " + Name, "kind " + Kind})
          ByName[{Owner, Thread}].push_back(Part);
      ++Part;
    }
  }
  std::set<IndexList> Distinct;
  for (auto &Entry : ByName)
    Distinct.insert(std::move(Entry.second));
  std::vector<IndexList> Sets(Distinct.begin(), Distinct.end());
  stable_sort(Sets, [](const IndexList &A, const IndexList &B) {
    return A.size() > B.size();
  });
  return Sets;
}

class Slicer {
public:
  Slicer(const Recording &Tables, const PageTree &Tree, bool IsRaw)
      : Tables(Tables), Tree(Tree), IsRaw(IsRaw) {}

  std::vector<PageCell> run(const PageParts &Parts) && {
    for (const Section &Group : Parts.groups())
      for (const Track &T : make_second_range(Group.Tracks))
        addCells(T);
    // Deeply nested phases could make unions of far more rows than the cells
    // have. The sets that get no union are still the sums of their cells.
    constexpr size_t UnionsOfEachRow = 32;
    for (const Recorded &Each : Sources)
      RowsLeft += UnionsOfEachRow * Each.size();
    const std::vector<IndexList> Sets = namedSetsOf(Parts);
    for (const IndexList &Each : Sets)
      if (Each.size() > 1)
        addUnion(cellsOfParts(Each), /*IsOfPhases=*/false);
    for (const IndexList &Each : Sets)
      addUnionsOfPhases(cellsOfParts(Each));
    return std::move(Cells);
  }

private:
  /// Applies the steps by which Summarise.cpp gives rows their figures.
  Slice finish(const Recorded &Source) const {
    std::vector<Row> Rows;
    for (const auto &[Index, Values] : Source.Rows)
      Rows.push_back({NoIndex, Tree.sum().rows()[Index].Site, Values});
    const auto PositionOf = [&](uint32_t Index) -> uint32_t {
      return Index == NoIndex ? NoIndex
                              : Source.Rows.find(Index) - Source.Rows.begin();
    };
    std::vector<Sample> Samples = Source.Samples.all();
    for (Sample &Each : Samples) {
      Each.Context = PositionOf(Each.Context);
      Each.Callee = PositionOf(Each.Callee);
    }
    const BriefTime Brief(Rows, Samples, Tables.Columns);
    Slice Made;
    Made.Total = totalOf(Tables, Rows, Samples, IsRaw);
    for (const auto &Entry : Source.Rows)
      Made.Rows.insert(
          {Entry.first, fieldsOf(Brief.figuresOf(Made.Rows.size(), IsRaw))});
    if (!Samples.empty())
      divide(Source.Samples.all(), Made);
    divideWork(Source.Work.all(), Made);
    return Made;
  }

  /// As in a profile, lines get no more than their context has.
  void divideWork(ArrayRef<LineWork> OfRows, Slice &Made) const {
    if (OfRows.empty())
      return;
    DenseMap<uint32_t, uint64_t> Left;
    for (const auto &[Index, Own] : Made.Rows)
      Left[Tree.contextOf(Index)] += Own[metric::Work];
    for (const LineWork &Each : Tree.inContexts(OfRows)) {
      Fields &Own = Made.Samples[Tree.samples().groupOf(Each)];
      const uint64_t Taken = std::min(Each.Work, Left[Each.Context]);
      Left[Each.Context] -= Taken;
      Own[metric::Work] += Taken;
      Own[CallsMadeField] += Each.Calls;
    }
  }

  void divide(ArrayRef<Sample> OfRows, Slice &Made) const {
    const bool HasCpu = Tables.Columns[format::CpuNs];
    DenseMap<uint32_t, uint64_t> CpuNs;
    for (const auto &[Index, Own] : Made.Rows)
      CpuNs[Tree.contextOf(Index)] += Own[HasCpu ? metric::Cpu : metric::Wall];
    const std::vector<Sample> Samples = Tree.inContexts(OfRows);
    const std::vector<uint64_t> Shares = sharesOfSamples(
        Tree.profile(), Samples,
        [&](const Sample &S) { return Tree.samples().isInProbes(S); },
        [&](uint32_t Index) { return CpuNs.lookup(Index); });
    for (size_t I = 0; I != Samples.size(); ++I) {
      Fields &Own = Made.Samples[Tree.samples().groupOf(Samples[I])];
      Own += fieldsOf(sampledFigures(HasCpu, Shares[I], Samples[I].Count));
      Own[SampledNsField] += Samples[I].Ns;
    }
    for (const Sample &S : OfRows)
      if (S.isOfCall()) {
        Fields &Own = Made.Calls[Tree.samples().indexOf(Tree.inContext(S))];
        Own[SamplesField] += S.Count;
        Own[SampledNsField] += S.Ns;
      }
  }

  void addCells(const Track &T) {
    const std::vector<uint32_t> InSum = Tree.rowsOf(T);
    std::map<uint32_t, Recorded> ByPath;
    const BitVector InCalls = rowsOfCalls(T.Calls, InSum.size());
    for (const auto &[Key, Values] : T.Shares.Rows)
      if (!Values.isZero() || InCalls[Key.first])
        ByPath[Key.second].Rows[InSum[Key.first]] += Values;
    for (const auto &[Path, Sums] : T.Shares.Samples)
      for (const Sample &Each : Sums.all())
        ByPath[Path].add(withRowsMoved(Each, InSum));
    for (const auto &[Path, Sums] : T.Shares.WorkByLine)
      ByPath[Path].Work.add(Sums.all(), InSum);
    ByPath.erase(UnknownPath);
    // This key is the largest, so the whole part comes after its phases.
    Recorded &Whole = ByPath[NoIndex] = {};
    for (size_t I = 0; I != InSum.size(); ++I)
      Whole.Rows[InSum[I]] = T.rows()[I].Values;
    for (const Sample &Each : T.samples())
      Whole.add(withRowsMoved(Each, InSum));
    Whole.Work.add(T.WorkByLine.all(), InSum);

    const auto Part = static_cast<uint32_t>(CellsOfPart.size());
    IndexList &Own = CellsOfPart.emplace_back();
    for (auto &[Path, Source] : ByPath) {
      Slice Made = finish(Source);
      if (Path == NoIndex && !Own.empty())
        subtractCells(Made, cellsAt(Own));
      Own.push_back(Cells.size());
      Cells.push_back({std::move(Made), Part, Path, {}});
      Sources.push_back(std::move(Source));
    }
  }

  std::vector<const PageCell *> cellsAt(ArrayRef<uint32_t> Indexes) const {
    std::vector<const PageCell *> Found;
    for (const uint32_t Index : Indexes)
      Found.push_back(&Cells[Index]);
    return Found;
  }

  IndexList cellsOfParts(ArrayRef<uint32_t> Parts) const {
    IndexList Found;
    for (const uint32_t Part : Parts)
      append_range(Found, CellsOfPart[Part]);
    return Found;
  }

  /// Adds a union for each name of a phase, and one for all phases.
  void addUnionsOfPhases(ArrayRef<uint32_t> Among) {
    IndexList All;
    std::map<StringRef, IndexList> ByName;
    const std::vector<PhasePath> &Paths = Tables.Paths.all();
    for (const uint32_t Index : Among) {
      if (Cells[Index].Path != NoIndex)
        All.push_back(Index);
      for (uint32_t I = Cells[Index].Path; I != NoIndex; I = Paths[I].Parent)
        if (IndexList &Inside = ByName[Paths[I].Name];
            Inside.empty() || Inside.back() != Index)
          Inside.push_back(Index);
    }
    addUnion(All, /*IsOfPhases=*/true);
    for (const IndexList &Inside : make_second_range(ByName))
      addUnion(Inside, /*IsOfPhases=*/true);
  }

  void addUnion(const IndexList &Members, bool IsOfPhases) {
    if (Members.size() < 2 || RowsLeft <= 0 || !Unions.insert(Members).second)
      return;
    Recorded Sum;
    for (const uint32_t Index : Members) {
      RowsLeft -= Sources[Index].size();
      if (IsOfPhases || Cells[Index].Path == NoIndex)
        Sum.add(Sources[Index]);
    }
    Slice Made = finish(Sum);
    subtractCells(Made, cellsAt(Members));
    Cells[Members.front()].Unions.push_back(
        {std::move(Made), Members, IsOfPhases});
  }

  const Recording &Tables;
  const PageTree &Tree;
  bool IsRaw;
  std::vector<PageCell> Cells;
  /// One for each cell. That of a cell without a path is its whole part.
  std::vector<Recorded> Sources;
  std::vector<IndexList> CellsOfPart;
  std::set<IndexList> Unions;
  int64_t RowsLeft = 0;
};

} // namespace

std::vector<PageCell> cellsOf(const Recording &Tables, const PageParts &Parts,
                              const PageTree &Tree, bool IsRaw) {
  return Slicer(Tables, Tree, IsRaw).run(Parts);
}

} // namespace dwell
