#include "cli/commands/LoadWork.h"

#include "cli/analysis/PhaseTracks.h"
#include "cli/analysis/RunSummary.h"
#include "cli/commands/LoadParts.h"

using namespace llvm;

namespace dwell {

/// Returns the index in \p Into of the path at \p Index in \p From. \p Known
/// holds the earlier results.
static uint32_t copyPath(uint32_t Index, const PhasePaths &From,
                         PhasePaths &Into,
                         DenseMap<uint32_t, uint32_t> &Known) {
  std::vector<uint32_t> Missing;
  for (; Index != NoIndex && Known.count(Index) == 0;
       Index = From.all()[Index].Parent)
    Missing.push_back(Index);
  uint32_t Copy = Index == NoIndex ? NoIndex : Known[Index];
  for (const uint32_t Each : reverse(Missing))
    Known[Each] = Copy = Into.add(Copy, From.all()[Each].Name);
  return Copy;
}

Error addWorkOfPrograms(const LoadedProfile &Run, Choices Chosen,
                        ArrayRef<uint32_t> Entries, size_t Repeats,
                        Runs &Side) {
  // Chance decides which inside rows there are.
  Chosen.UsesSamples = Chosen.ShowsInside = false;
  std::map<std::string, Section> Programs;
  if (Error E = forEachSection(Run, Chosen, [&](Section Own) {
        if (!Own.Processes.empty() && !areAllPlain(Own.Processes)) {
          Section &Sum = Programs[Own.Processes.front().Program];
          Sum.add(std::move(Own));
        }
      }))
    return E;

  FunctionIndex OfRun;
  for (size_t I = 0; I != Run.Functions.size(); ++I)
    if (Run.Functions[I].IsUsed)
      OfRun.add(Run.Functions[I], Entries[I]);
  const auto EntriesOf = [&](const Profile &Part) {
    std::vector<uint32_t> Own;
    Own.reserve(Part.Functions.size());
    for (const Function &F : Part.Functions)
      Own.push_back(OfRun.find(F));
    return Own;
  };

  const Recording &Tables = Run.Set->recording();
  const Track Empty;
  for (const auto &Program : Programs) {
    const Section &Sum = Program.second;
    const Track &All = Sum.Tracks.empty() ? Empty : Sum.Tracks.begin()->second;
    ProgramWork &Into = Side.Work[Program.first];
    const Profile Whole =
        summariseTrack(Tables, Sum.Processes, All, Chosen, Run.Rules);
    Into.addRun(Whole, EntriesOf(Whole), Repeats);
    for (const auto &[Key, Values] : All.Shares.Rows)
      Into.LacksPhases |=
          Key.second == UnknownPath && Values[format::Work] != 0;
    DenseMap<uint32_t, uint32_t> Known;
    forEachPhaseTrack(All, [&](uint32_t Phase, const Track &Own) {
      const Profile Part = summariseTrack(Tables, {}, Own, Chosen, Run.Rules);
      Into.addPhase(copyPath(Phase, Tables.Paths, Into.Phases, Known), Part,
                    EntriesOf(Part));
    });
  }
  return Error::success();
}

} // namespace dwell
