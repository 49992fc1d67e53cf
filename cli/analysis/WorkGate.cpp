#include "cli/analysis/WorkGate.h"

#include "cli/analysis/Match.h"
#include "cli/analysis/Shortfalls.h"
#include "cli/support/Failure.h"

#include <cmath>

using namespace llvm;

namespace dwell {
namespace {

/// The search for a cause reads all of a program's work, so only this many of
/// the program's offenders of each kind get one.
constexpr size_t MostExplained = 20;

using Items = ArrayRef<ProgramWork::Item>;

/// The percentage counts to nine decimals, so that 0.7 is exactly that.
bool exceeds(const APInt &Old, const APInt &New, double Percent) {
  constexpr uint64_t Billion = 1'000'000'000;
  const APInt Limit = APIntOps::RoundDoubleToAPInt(
      std::round(std::min(Percent, 1e22) * Billion), Old.getBitWidth());
  return New.ugt(Old) && ((New - Old) * (100 * Billion)).ugt(Old * Limit);
}

/// Returns what \p Globs match under either side's name, by index into
/// Comparison::Functions. It is an error if one matches nothing to compare.
Error matchEach(const Comparison &C, ArrayRef<std::string> Globs,
                std::vector<bool> &IsEach) {
  if (Globs.empty())
    return Error::success();
  Profile Names;
  std::vector<size_t> Changes;
  for (size_t I = 0; I != C.Functions.size(); ++I) {
    const Change &Each = C.Functions[I];
    Names.Functions.push_back(*Each.Subject);
    if (Each.IsRenamed)
      Names.Functions.push_back(*Each.OldSubject);
    Changes.resize(Names.Functions.size(), I);
  }
  const auto HasWork = [](const Measures &Side) {
    return Side[metric::Calls].mean() != 0 && Side.Inclusive[metric::Work] != 0;
  };
  const Matcher Finder(Names);
  for (const std::string &Glob : Globs) {
    std::vector<bool> Matches(Changes.size());
    if (Error E = Finder.mark(Glob, [](uint32_t) { return true; }, "", Matches))
      return failure("--each: " + toString(std::move(E)));
    bool IsComparable = false;
    for (size_t I = 0; I != Matches.size(); ++I)
      if (Matches[I]) {
        const Change &Own = C.Functions[Changes[I]];
        IsEach[Changes[I]] = true;
        IsComparable |= HasWork(Own.Old) && HasWork(Own.New);
      }
    if (!IsComparable)
      return failure("--each: nothing that matches '" + Glob +
                     "' has calls and work on both sides; build it with "
                     "--dwell-count=work, and with --dwell-keep if it is "
                     "inlined");
  }
  return Error::success();
}

/// Returns the index into Comparison::Functions of each entry of each side.
BothSides<std::vector<uint32_t>> changesOfEntries(const Comparison &C) {
  DenseMap<const Function *, uint32_t> Indexes;
  for (uint32_t I = 0; I != C.Functions.size(); ++I) {
    Indexes[C.Functions[I].Subject] = I;
    Indexes[C.Functions[I].OldSubject] = I;
  }
  BothSides<std::vector<uint32_t>> Changes;
  for (const size_t Side : {0, 1})
    for (const Runs::Entry &Each : (Side == 0 ? C.Old : C.New).Functions)
      Changes[Side].push_back(Indexes.lookup(&Each.Identity));
  return Changes;
}

/// Marks in \p Marked all nodes below those that are marked.
template <typename NodeList>
void markDescendants(const NodeList &Nodes, std::vector<bool> &Marked) {
  for (size_t I = 0; I != Nodes.size(); ++I)
    if (Nodes[I].Parent != NoIndex && Marked[Nodes[I].Parent])
      Marked[I] = true;
}

class ProgramJudge {
public:
  ProgramJudge(const Comparison &C, const PairedWork &Program,
               const std::string &Name, double Percent, WorkFindings &Found)
      : C(C), Program(Program), Name(Name), Percent(Percent), Found(Found) {}

  void judge() {
    const size_t Before = Found.Offenders.size();
    judgeWhole();
    judgeCalls();
    judgePhases();
    Found.IsReweighted |= Program.isReweighted();
    Found.MayChooseIterations |=
        Found.Offenders.size() != Before && repeatsABenchmark();
  }

private:
  /// An offender, and the index of its function or phase.
  using Suspect = std::pair<WorkOffender, uint32_t>;

  bool repeatsABenchmark() const {
    return any_of(Program.Paths, [&](const PairedWork::Path &Each) {
      return (Each.Calls[0] > Program.Sides[0]->Runs ||
              Each.Calls[1] > Program.Sides[1]->Runs) &&
             StringRef(C.Functions[Each.Function].Subject->Name)
                 .contains("(benchmark::State&");
    });
  }

  Items allOf(size_t Side) const {
    return Program.Sides[Side]->Items.at(NoIndex);
  }

  /// Adds \p Own to \p List with the work that each counts for in one run.
  void addWeighed(size_t Side, Items Own,
                  std::vector<WeighedItem> &List) const {
    for (const ProgramWork::Item &Each : Own)
      List.push_back({&Each, Program.weighed(Side, Each)});
  }

  WorkOffender offender(WorkOffender::Scope Kind,
                        const BothSides<APInt> &Sums) const {
    return {Kind, Name, Sums[0].roundToDouble() / Program.scale(),
            Sums[1].roundToDouble() / Program.scale()};
  }

  /// \p AddItems adds the items of a suspect's index on a side to a list.
  void report(std::vector<Suspect> Suspects,
              function_ref<void(uint32_t, size_t, std::vector<WeighedItem> &)>
                  AddItems) {
    stable_sort(Suspects, [](const Suspect &A, const Suspect &B) {
      return A.first.growth() > B.first.growth();
    });
    for (size_t I = 0; I != Suspects.size(); ++I) {
      auto &[Offender, Index] = Suspects[I];
      if (I < MostExplained) {
        BothSides<std::vector<WeighedItem>> Lists;
        for (const size_t Side : {0, 1})
          AddItems(Index, Side, Lists[Side]);
        Offender.Why = findWorkCause(Program, Lists);
      }
      Found.Offenders.push_back(std::move(Offender));
    }
  }

  void judgeWhole() {
    const BothSides<APInt> Sums{Program.sumOf(0, allOf(0)),
                                Program.sumOf(1, allOf(1))};
    if (exceeds(Sums[0], Sums[1], Percent))
      report({{offender(WorkOffender::Program, Sums), NoIndex}},
             [&](uint32_t, size_t Side, std::vector<WeighedItem> &List) {
               addWeighed(Side, allOf(Side), List);
             });
  }

  void judgeCalls() {
    std::vector<Suspect> Suspects;
    for (const auto &[Index, Own] : Program.Matched) {
      const auto &[Paths, Calls, Work, IsReplaced] = Own;
      if (IsReplaced || Calls[0] == 0 || Calls[1] == 0) {
        Found.NewFunctions += Calls[1] != 0;
        Found.GoneFunctions += Calls[0] != 0;
        continue;
      }
      ++Found.NumFunctions;
      if (exceeds(wide(Work[0]) * Calls[1], wide(Work[1]) * Calls[0], Percent))
        Suspects.push_back(
            {{WorkOffender::Call, Name, static_cast<double>(Work[0]) / Calls[0],
              static_cast<double>(Work[1]) / Calls[1], &C.Functions[Index]},
             Index});
    }
    report(std::move(Suspects),
           [&](uint32_t Index, size_t Side, std::vector<WeighedItem> &List) {
             const PairedWork::OuterCalls &Own = Program.Matched.at(Index);
             std::vector<bool> IsInside(Program.Paths.size());
             for (const uint32_t Path : Own.Paths)
               IsInside[Path] = true;
             markDescendants(Program.Paths, IsInside);
             for (const ProgramWork::Item &Each : allOf(Side))
               if (IsInside[Program.PathOf[Side][Each.Path]])
                 List.push_back(
                     {&Each, static_cast<double>(Each.Work) / Own.Calls[Side]});
           });
  }

  void judgePhases() {
    PhasePaths All;
    BothSides<std::vector<uint32_t>> IndexOf;
    size_t NumOld = 0;
    for (const size_t Side : {0, 1}) {
      NumOld = All.all().size();
      for (const PhasePath &Each : Program.Sides[Side]->Phases.all())
        IndexOf[Side].push_back(All.add(
            Each.Parent == NoIndex ? NoIndex : IndexOf[Side][Each.Parent],
            Each.Name));
    }
    const std::vector<PhasePath> &Phases = All.all();
    Found.NewPhases += Phases.size() - NumOld;
    std::vector<BothSides<APInt>> Sums(Phases.size(), {wide(0), wide(0)});
    for (const size_t Side : {0, 1}) {
      for (const auto &[Phase, Own] : Program.Sides[Side]->Items)
        if (Phase != NoIndex)
          Sums[IndexOf[Side][Phase]][Side] = Program.sumOf(Side, Own);
      for (size_t I = Phases.size(); I-- != 0;)
        if (Phases[I].Parent != NoIndex)
          Sums[Phases[I].Parent][Side] += Sums[I][Side];
    }

    std::vector<Suspect> Suspects;
    for (uint32_t I = 0; I != NumOld; ++I) {
      if (!exceeds(Sums[I][0], Sums[I][1], Percent))
        continue;
      WorkOffender &Added =
          Suspects.emplace_back(offender(WorkOffender::Phase, Sums[I]), I)
              .first;
      for (uint32_t Up = I; Up != NoIndex; Up = Phases[Up].Parent)
        Added.PhaseNames.push_back(Phases[Up].Name);
      std::reverse(Added.PhaseNames.begin(), Added.PhaseNames.end());
    }
    report(std::move(Suspects),
           [&](uint32_t Index, size_t Side, std::vector<WeighedItem> &List) {
             std::vector<bool> IsInside(Phases.size());
             IsInside[Index] = true;
             markDescendants(Phases, IsInside);
             for (const auto &[Phase, Own] : Program.Sides[Side]->Items)
               if (Phase != NoIndex && IsInside[IndexOf[Side][Phase]])
                 addWeighed(Side, Own, List);
           });
  }

  const Comparison &C;
  const PairedWork &Program;
  const std::string &Name;
  double Percent;
  WorkFindings &Found;
};

/// Past the runtime's limits, a program's total stays exact, but neither its
/// phases nor its inclusive work do.
Error checkProgram(const Runs &Side, StringRef Which, const std::string &Name,
                   bool HasWorkElsewhere, bool LimitsCalls) {
  const ProgramWork &Program = Side.Work.at(Name);
  const std::string Start =
      "--fail-work cannot judge " + Name + " on the " + Which.str() + " side";
  if (HasWorkElsewhere && !Program.hasWork())
    return failure(Start + ", where it has no work; build it with "
                           "--dwell-count=work");
  const bool LacksPaths =
      any_of(Program.Paths, [&](const ProgramWork::Path &Each) {
        return Side.Functions[Each.Entry].Identity.Symbol == format::OtherPaths;
      });
  if ((LacksPaths && LimitsCalls) ||
      ((LacksPaths || Program.LacksPhases) && !Program.Phases.all().empty()))
    return failure(Start + ", where it had too many contexts to keep the work "
                           "of each call and phase; raise DWELL_MAX_CONTEXTS");
  return Error::success();
}

} // namespace

Expected<WorkFindings> judgeWork(const Comparison &C, double Percent,
                                 ArrayRef<std::string> Globs,
                                 bool IsIncomplete) {
  if (!IsIncomplete && C.New.Total[metric::Work].mean() == 0)
    return failure("--fail-work has nothing to judge, since nothing that is "
                   "compared has work on the new side; build with "
                   "--dwell-count=work");
  std::vector<bool> IsEach(C.Functions.size());
  if (Error E = matchEach(C, Globs, IsEach)) {
    if (!IsIncomplete)
      return E;
    consumeError(std::move(E));
  }
  const BothSides<std::vector<uint32_t>> Changes = changesOfEntries(C);
  WorkFindings Found;
  Found.NewPrograms = C.New.Work.size();
  for (const auto &[OldName, Name] : pairPrograms(C)) {
    const auto Old = C.Old.Work.find(OldName), New = C.New.Work.find(Name);
    if (Old == C.Old.Work.end() || New == C.New.Work.end())
      continue;
    --Found.NewPrograms;
    if (!IsIncomplete) {
      if (Error E = checkProgram(C.Old, "old", OldName, New->second.hasWork(),
                                 !Globs.empty()))
        return E;
      if (Error E = checkProgram(C.New, "new", Name, Old->second.hasWork(),
                                 !Globs.empty()))
        return E;
    }
    const PairedWork Both(C, {&Old->second, &New->second}, Changes, IsEach);
    ProgramJudge(C, Both, Name, Percent, Found).judge();
  }
  stable_sort(
      Found.Offenders, [](const WorkOffender &A, const WorkOffender &B) {
        return A.Kind != B.Kind ? A.Kind < B.Kind : A.growth() > B.growth();
      });
  return Found;
}

} // namespace dwell
