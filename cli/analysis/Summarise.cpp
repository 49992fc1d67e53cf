#include "cli/analysis/Summarise.h"

#include "cli/analysis/BriefTime.h"
#include "cli/analysis/ContextPlaces.h"
#include "cli/analysis/CpuTime.h"
#include "cli/analysis/FunctionTotals.h"
#include "cli/analysis/Inside.h"
#include "cli/analysis/LineTotals.h"
#include "cli/analysis/MinorContexts.h"
#include "cli/analysis/PhaseTotals.h"
#include "cli/analysis/Prune.h"
#include "cli/analysis/RunSummary.h"
#include "cli/analysis/SampledLines.h"
#include "cli/analysis/Suspensions.h"
#include "cli/analysis/Timings.h"
#include "cli/analysis/UnknownPaths.h"
#include "cli/analysis/Warnings.h"
#include "cli/model/RowsOfCalls.h"
#include "cli/support/Progress.h"
#include "common/names/Names.h"

#include "llvm/ADT/DenseSet.h"

#include <numeric>

using namespace llvm;

namespace dwell {
namespace {

using IndexPair = std::pair<uint32_t, uint32_t>;

class Summariser {
public:
  Summariser(const Recording &Sum, ArrayRef<Process> Processes, const Track &T,
             const Choices &Chosen)
      : Source(T), Paths(Sum.Paths), Sites(Sum.Sites),
        Modules(Sum.Places->modules()),
        Brief(T.rows(), T.samples(), Sum.Columns), Rows(T.rows()),
        HasSamples(all_of(Processes,
                          [](const Process &Each) { return Each.IsSampled; })) {
    P.LacksProbes = Sum.lacksProbes();
    if (Chosen.UsesSamples || P.LacksProbes) {
      RowSamples = T.samples();
      P.Places = Sum.Places;
    }
    if (Chosen.UsesWorkByLine) {
      RowWork = T.WorkByLine.all();
      P.Places = Sum.Places;
    }
    // What a rule leaves out is counted by context.
    NeedsAllContexts = Chosen.NeedsAllContexts || !RowWork.empty() ||
                       !Chosen.Ignore.empty() || !Chosen.Focus.empty() ||
                       !Chosen.Hide.empty();
    P.Sources = Sum.Sources;
    P.Processes = Processes;
    for (const Process &Each : Processes)
      P.WallNs += Each.WallNs;
    P.ShowsInside = Chosen.ShowsInside || P.LacksProbes;
    P.IsRaw = Chosen.IsRaw;
    P.Ranking = Chosen.Ranking;
    P.Metrics = metricsIn(Sum.Columns);
    PhaseOfRow = addPhaseTotals(T, P);
    if (any_of(P.Metrics, isCountedInRows))
      addPhaseAmounts(T, Paths, PhaseOfRow, P);
    // A record that only holds figures of the heap stands for no thread.
    for (const auto &Entry : T.threads())
      if (Entry.second.Count != 0 || Entry.second.WallNs != 0)
        P.Threads.push_back(Entry.second);
    for (const Thread &Each : P.Threads)
      if (Each.OverheadNs)
        P.OverheadNs = P.OverheadNs.value_or(0) + *Each.OverheadNs;
  }

  /// \p Wanted holds the site of every row, and perhaps others.
  Profile run(std::vector<uint32_t> Wanted, const PathRules &Rules) && {
    const Progress Step("Adding up", Rows.size());
    Sites.sort(Wanted);
    addFunctionsAndLines(Wanted);
    // The figures of lines are summed over all contexts.
    const std::vector<uint32_t> ContextOfRow =
        NeedsAllContexts || !P.Lines.empty() ? addContexts()
                                             : addNeededContexts();
    addProbeCostToOverhead();
    if (wasPhaseSuspended())
      P.UnattributedNs = timeOutsidePhases(Source, P.IsRaw);
    addSamples(RowSamples, ContextOfRow, /*WithCalls=*/NeedsAllContexts, P);
    addWorkByLine(RowWork, ContextOfRow, P);
    findUnknownPaths(P);
    Fates Decided(P, Rules);
    divideContexts(P, Decided);
    if (!P.Lines.empty())
      sumLines(P, lineSteps(ContextOfRow, Decided));
    addTimings(Source, Paths,
               {ContextOfRow, PhaseOfRow,
                [&](uint32_t SiteIndex) { return findFunction(SiteIndex); }},
               Decided, P);
    if (!Rules.isEmpty())
      prune(P, Decided);
    for (const Context &C : reverse(P.Contexts))
      if (C.Parent != NoIndex)
        P.Contexts[C.Parent].addInclusive(C);
    sumFunctions(P);
    boundSampledLines(P);
    append_range(P.Contexts, MinorWaits);
    linkTimings(P);
    markRoughRows();
    markLackingCalls(P, Rules.choosesPaths());
    return std::move(P);
  }

  Skeleton skeleton(std::vector<uint32_t> Wanted) && {
    Sites.sort(Wanted);
    addFunctionsAndLines(Wanted);
    Skeleton Made{{}, addContexts(), {}, functionsOfSites()};
    for (const Row &R : Rows)
      Made.LineOfRow.push_back(isLine(R) ? IndexOfSite[R.Site] : NoIndex);
    findUnknownPaths(P);
    Made.Bare = std::move(P);
    return Made;
  }

private:
  bool isLine(const Row &R) const {
    return Sites[R.Site].Kind == SiteKind::Line;
  }

  bool isSuspension(const Row &R) const {
    return R.Parent != NoIndex && Sites[R.Site].IsDynamic && !isLine(R) &&
           isAwait(P.Functions[IndexOfSite.lookup(R.Site)]);
  }

  bool wasPhaseSuspended() const {
    BitVector InPhases(Rows.size());
    for (const auto &[Key, History] : Source.Calls.Histories)
      if (Key.IsPhase)
        markRowsOf(History, InPhases);
    return any_of(Rows, [&](const Row &R) {
      return InPhases[&R - Rows.data()] && isSuspension(R);
    });
  }

  Figures figuresOf(const Row &R) const {
    return Brief.figuresOf(&R - Rows.data(), P.IsRaw);
  }

  uint32_t addFunction(const Site &S) {
    Function &F = P.Functions.emplace_back();
    F.Symbol = S.Symbol;
    F.Name = S.IsDynamic ? S.Symbol : readableName(S.Symbol, S.File);
    F.File = S.File;
    F.Line = S.Line;
    F.EndLine = S.EndLine;
    if (S.hasModule()) {
      F.Md5 = S.Md5;
      F.Module = Modules[S.Module].Path;
      F.ModuleHash = hashOf(Modules[S.Module]);
    }
    if (S.Kind == SiteKind::External)
      F.Kind = FunctionKind::External;
    F.IsLocal = S.IsLocal;
    F.IsDynamic = S.IsDynamic;
    F.HasBriefPath = S.HasBriefPath;
    F.CountsWork = S.CountsWork;
    return P.Functions.size() - 1;
  }

  /// The function of a site, which is added on first use.
  uint32_t functionAt(uint32_t SiteIndex) {
    const auto [It, IsNew] = IndexOfSite.try_emplace(SiteIndex);
    if (IsNew)
      It->second = addFunction(Sites[SiteIndex]);
    return It->second;
  }

  /// Returns NoIndex for a line, and for a site that is not in the profile.
  uint32_t findFunction(uint32_t SiteIndex) const {
    const auto It = IndexOfSite.find(SiteIndex);
    return It == IndexOfSite.end() || Sites[SiteIndex].Kind == SiteKind::Line
               ? NoIndex
               : It->second;
  }

  std::vector<uint32_t> functionsOfSites() const {
    std::vector<uint32_t> Functions(Sites.size());
    for (uint32_t I = 0; I != Sites.size(); ++I)
      Functions[I] = findFunction(I);
    return Functions;
  }

  void addFunctionsAndLines(ArrayRef<uint32_t> Wanted) {
    P.Functions.reserve(Wanted.size());
    std::vector<uint32_t> Lines;
    for (const uint32_t Index : Wanted)
      if (Sites[Index].Kind == SiteKind::Line)
        Lines.push_back(Index);
      else
        functionAt(Index);
    std::stable_sort(Lines.begin(), Lines.end(), [&](uint32_t A, uint32_t B) {
      return std::tie(Sites[A].File, Sites[A].Line) <
             std::tie(Sites[B].File, Sites[B].Line);
    });

    // A line belongs to the function of its parent row, where it has one. Its
    // site alone may not identify the function, because a local function can
    // have lines in a file other than its own. Of several functions it takes
    // the first, whatever the order of the rows.
    DenseMap<uint32_t, uint32_t> Owners;
    for (const Row &R : Rows)
      if (isLine(R) && R.Parent != NoIndex && !isLine(Rows[R.Parent]) &&
          Sites[Rows[R.Parent].Site].Symbol == Sites[R.Site].Symbol) {
        const uint32_t Above = Rows[R.Parent].Site;
        uint32_t &Owner = Owners.try_emplace(R.Site, Above).first->second;
        if (functionAt(Above) < functionAt(Owner))
          Owner = Above;
      }

    for (const uint32_t Index : Lines) {
      const Site &S = Sites[Index];
      const auto Known = Owners.find(Index);
      const uint32_t Owner =
          Known != Owners.end() ? Known->second : Sites.functionOf(S);
      IndexOfSite[Index] = P.Lines.size();
      SourceLine &Line = P.Lines.emplace_back();
      Line.Function = Owner != NoIndex ? functionAt(Owner) : addFunction(S);
      Line.File = S.File;
      Line.Line = S.Line;
      Line.Md5 = S.Md5;
    }
  }

  uint32_t contextOf(uint32_t Parent, uint32_t FunctionIndex) {
    // Two rows share a context only if they are calls to one function from
    // different lines, so without lines there is nothing to look up.
    if (!P.Lines.empty()) {
      const auto [It, IsNew] = ContextIndexes.try_emplace(
          {Parent, FunctionIndex}, P.Contexts.size());
      if (!IsNew)
        return It->second;
    }
    Context &C = P.Contexts.emplace_back();
    C.Parent = Parent;
    C.Function = FunctionIndex;
    return P.Contexts.size() - 1;
  }

  /// Returns the context of each row. That of an await is its coroutine's.
  std::vector<uint32_t> addContexts() {
    P.Contexts.reserve(Rows.size());
    std::vector<uint32_t> ContextOfRow;
    ContextOfRow.reserve(Rows.size());
    for (const Row &R : Rows) {
      uint32_t Index = R.Parent == NoIndex ? NoIndex : ContextOfRow[R.Parent];
      Progress::advanceAt(ContextOfRow.size());
      Figures Own = figuresOf(R);
      if (isLine(R)) {
        // A line's hits are not calls of its function.
        Own = Own.withoutCalls();
        const uint32_t Owner = P.Lines[IndexOfSite[R.Site]].Function;
        if (Index == NoIndex ||
            P.Functions[P.Contexts[Index].Function].Symbol !=
                P.Functions[Owner].Symbol)
          Index = contextOf(Index, Owner);
      } else if (!isSuspension(R)) {
        Index = contextOf(Index, IndexOfSite[R.Site]);
      }
      P.Contexts[Index].add(Own);
      ContextOfRow.push_back(Index);
    }
    return ContextOfRow;
  }

  /// The same without the minor contexts, whose rows get NoIndex.
  std::vector<uint32_t> addNeededContexts() {
    const MinorContexts Minor(Source, Brief, functionsOfSites(), P);
    std::vector<uint32_t> ContextOfRow(Rows.size(), NoIndex);
    P.Contexts.reserve(Rows.size());
    for (uint32_t I = 0; I != Rows.size(); ++I) {
      if (Minor.has(I))
        continue;
      const Row &R = Rows[I];
      const uint32_t Above =
          R.Parent == NoIndex ? NoIndex : ContextOfRow[R.Parent];
      ContextOfRow[I] =
          isSuspension(R) ? Above : contextOf(Above, IndexOfSite[R.Site]);
      P.Contexts[ContextOfRow[I]].add(figuresOf(R));
    }
    MinorWaits = Minor.addToSums(ContextOfRow);
    return ContextOfRow;
  }

  /// The CPU time that rows have lost as probe cost is dwell's own. Samples
  /// only move time between rows, so the rows' sum is as it was recorded.
  void addProbeCostToOverhead() {
    if (!P.OverheadNs || !hasCpuTime(P))
      return;
    for (const Row &R : Rows)
      *P.OverheadNs += R.Values[format::CpuNs];
    // So far the total holds only the minor contexts.
    *P.OverheadNs -= P.Total[metric::Cpu];
    for (const Context &C : P.Contexts)
      *P.OverheadNs -= C.Self[metric::Cpu];
  }

  /// Adds the doubts that a row's own evidence does not show.
  void markRoughRows() {
    const bool HasOtherPaths = any_of(P.Functions, [](const Function &F) {
      return F.IsUsed && F.Symbol == format::OtherPaths;
    });
    const auto AddDoubts = [&](Figures &Own, const Function &F) {
      const bool MayLackTime =
          F.HasBriefPath && mayLackBriefTime(Own, HasSamples);
      Own.SelfIsRough |= MayLackTime;
      Own.InclusiveIsRough |=
          HasOtherPaths || (MayLackTime && Own.InclusiveEvidence.RawNs <=
                                               2 * Own.SelfEvidence.RawNs);
    };
    for (Function &F : P.Functions)
      AddDoubts(F, F);
    for (Context &C : P.Contexts)
      AddDoubts(C, P.Functions[C.Function]);
  }

  /// What a hidden function did counts for the line that called it.
  std::vector<LineStep> lineSteps(ArrayRef<uint32_t> ContextOfRow,
                                  Fates &Decided) {
    std::vector<LineStep> Steps;
    std::vector<uint32_t> StepOfRow(Rows.size(), NoIndex);
    for (size_t I = 0; I != Rows.size(); ++I) {
      const Row &R = Rows[I];
      const uint32_t Above =
          R.Parent == NoIndex ? NoIndex : StepOfRow[R.Parent];
      if (isSuspension(R))
        continue;
      if (const Fate Own = Decided.of(ContextOfRow[I]); Own == Fate::Kept) {
        StepOfRow[I] = Steps.size();
        Steps.push_back({figuresOf(R), Above, IndexOfSite[R.Site], isLine(R)});
      } else if (Own == Fate::Hidden && Above != NoIndex) {
        StepOfRow[I] = Above;
        Steps[Above].add(figuresOf(R).withoutCalls());
      }
    }
    return Steps;
  }

  const Track &Source;
  const PhasePaths &Paths;
  const SiteTable &Sites;
  const std::vector<Module> &Modules;
  BriefTime Brief;
  ArrayRef<Row> Rows;
  bool HasSamples, NeedsAllContexts;
  ArrayRef<Sample> RowSamples;
  ArrayRef<LineWork> RowWork;
  Profile P;
  std::vector<Context> MinorWaits;
  std::vector<uint32_t> PhaseOfRow;
  /// Maps a site to its index in P.Functions, or in P.Lines if it is a line.
  DenseMap<uint32_t, uint32_t> IndexOfSite;
  DenseMap<IndexPair, uint32_t> ContextIndexes;
};

std::vector<uint32_t> allSitesOf(const Recording &Tables) {
  std::vector<uint32_t> All(Tables.Sites.size());
  std::iota(All.begin(), All.end(), 0);
  return All;
}

} // namespace

Skeleton skeletonOf(const Recording &Tables, const Track &T) {
  return Summariser(Tables, {}, T, {}).skeleton(allSitesOf(Tables));
}

Profile summariseTrack(const Recording &Tables, ArrayRef<Process> Processes,
                       const Track &T, const Choices &Chosen,
                       const PathRules &Rules) {
  DenseSet<uint32_t> Used;
  for (const Row &R : T.rows())
    Used.insert(R.Site);
  return Summariser(Tables, Processes, T, Chosen)
      .run(std::vector<uint32_t>(Used.begin(), Used.end()), Rules);
}

Profile summarise(const Recording &Sum, const Choices &Chosen,
                  const PathRules &Rules) {
  const Track Empty;
  const Track &T = Sum.Tracks.empty() ? Empty : Sum.Tracks.begin()->second;
  Profile P =
      Summariser(Sum, Sum.Processes, T, Chosen).run(allSitesOf(Sum), Rules);

  if (none_of(P.Threads,
              [](const Thread &Each) { return Each.PhaseWallNs.has_value(); }))
    P.UnattributedNs = P.WallNs;
  if (Chosen.MayRankByCpu &&
      (severalThreadsWaited(P) || areAllPlain(P.Processes)))
    P.Ranking = metric::Cpu;
  P.Warnings = deriveWarnings(P);
  append_range(P.Warnings, Sum.Warnings);
  return P;
}

} // namespace dwell
