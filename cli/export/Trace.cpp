#include "cli/export/Trace.h"

#include "cli/analysis/Labels.h"
#include "cli/analysis/Summarise.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {

int64_t firstEventOf(const Section &Own) {
  int64_t FirstNs = INT64_MAX;
  for (const Timeline &Line : Own.Timelines)
    for (const Event &Each : Line.Events)
      FirstNs = std::min(FirstNs, Each.StartNs);
  return FirstNs;
}

TraceWriter::TraceWriter(const Recording &Tables, const PathRules &Rules,
                         int64_t FirstNs, raw_ostream &OS)
    : HasFocus(Rules.hasFocus()), Out(FirstNs, OS) {
  const Skeleton All = skeletonOf(Tables, Track());
  const std::vector<std::string> Labels = labelsOf(All.Bare);
  for (const uint32_t Index : All.FunctionOfSite)
    if (Index == NoIndex)
      Sites.push_back({"", "", PathRules::Hides});
    else
      Sites.push_back({quotedForTrace(Labels[Index]),
                       quotedForTrace("~" + Labels[Index]),
                       Rules.effectsOn(All.Bare.Functions[Index])});
  for (const PhasePath &Each : Tables.Paths.all())
    PhaseNames.push_back(quotedForTrace(Each.Name));
}

void TraceWriter::add(const Section &Own) {
  if (Own.Timelines.empty())
    return;
  const Process Unknown;
  const Process &Owner =
      Own.Processes.empty() ? Unknown : Own.Processes.front();
  uint64_t Pid = Owner.Pid;
  while (Pid == 0 || !Pids.insert(Pid).second)
    Pid = NextFreeId++;
  Out.nameProcess(Pid, describe(Owner), Pids.size());

  for (const Timeline &Line : Own.Timelines) {
    std::map<uint32_t, ThreadEvents> Threads;
    for (uint32_t I = 0; I != Line.Events.size(); ++I) {
      const Event &Each = Line.Events[I];
      const Slice New{Each.StartNs, Each.endNs(), I};
      if (Each.Kind == EventKind::Phase)
        Threads[Each.Tid].Phases.push_back(New);
      else if (Each.Kind == EventKind::Stack)
        Threads[Each.Tid].Stacks.push_back(New);
      else if (Each.isCall() && (Sites[Each.What].Effects &
                                 (PathRules::Hides | PathRules::Ignores)) == 0)
        Threads[Each.Tid].Calls.push_back(New);
    }
    for (auto &[Tid, Events] : Threads) {
      const auto Known = Line.ThreadNames.find(Tid);
      Events.Own = {Pid, Tid};
      Events.Name = Known == Line.ThreadNames.end() ? "thread " + utostr(Tid)
                                                    : Known->second;
      addThread(Line, std::move(Events));
    }
    addCounts(Line, Own, Pid);
  }
}

void TraceWriter::writeTracks(std::vector<Slice> &Slices, TraceTrack First,
                              const std::string &Name, SliceWriter Write) {
  std::vector<TraceTrack> Tracks(assignLanes(Slices), First);
  for (size_t I = 0; I != Tracks.size(); ++I) {
    if (I != 0 || First.Tid == 0)
      Tracks[I].Tid = NextFreeId++;
    Out.nameTrack(Tracks[I], I == 0 ? Name : Name + ", overlapping",
                  ++NumTracks);
  }
  for (const Slice &Each : Slices)
    Write(Tracks[Each.Lane], Each);
}

void TraceWriter::writeExact(const Timeline &Line, TraceTrack On,
                             const Slice &S) {
  const Event &Own = Line.Events[S.Number];
  std::string Args = Own.IsOpen ? R"("open":true)" : "";
  if (Own.isCall()) {
    Out.slice(On, Sites[Own.What].Name,
              Own.Kind == EventKind::TimedCall ? "timed" : "external",
              S.StartNs, S.EndNs, Args);
    return;
  }
  if (Own.Text != NoIndex)
    Args.append(Own.IsOpen ? "," : "")
        .append(R"("subject":)")
        .append(quotedForTrace(Line.Texts[Own.Text]));
  Out.slice(On, PhaseNames[Own.What], "phase", S.StartNs, S.EndNs, Args);
}

void TraceWriter::addThread(const Timeline &Line, ThreadEvents Events) {
  const auto Write = [&](TraceTrack On, const Slice &S) {
    writeExact(Line, On, S);
  };
  std::vector<Slice> Both = std::move(Events.Calls);
  append_range(Both, Events.Phases);
  sortSlices(Both);
  // Phases need not nest with calls, and then get a track of their own.
  if (!Events.Phases.empty() && !allNest(Both)) {
    erase_if(Both,
             [&](const Slice &S) { return !Line.Events[S.Number].isCall(); });
    sortSlices(Events.Phases);
    writeTracks(Events.Phases, {Events.Own.Pid, 0},
                Events.Name + " (" + utostr(Events.Own.Tid) + ") phases",
                Write);
  }
  writeTracks(Both, Events.Own, Events.Name, Write);
  addStacks(Line, Events);
}

std::vector<uint32_t> TraceWriter::chosenOf(std::vector<uint32_t> Stack) const {
  const auto Has = [&](PathRules::Effect Wanted) {
    return [this, Wanted](uint32_t Site) {
      return (Sites[Site].Effects & Wanted) != 0;
    };
  };
  if (any_of(Stack, Has(PathRules::Ignores)))
    return {};
  if (HasFocus)
    Stack.erase(Stack.begin(), find_if(Stack, Has(PathRules::Focuses)));
  erase_if(Stack, Has(PathRules::Hides));
  return Stack;
}

/// A function that is in consecutive stacks becomes one slice.
void TraceWriter::addStacks(const Timeline &Line, ThreadEvents &Events) {
  sortSlices(Events.Stacks);
  // A frame's number is its site. Frames are made in the order of their starts.
  std::vector<Slice> Frames;
  std::vector<size_t> Open;
  int64_t LastEndNs = 0;
  for (const Slice &Look : Events.Stacks) {
    if (Look.EndNs <= LastEndNs)
      continue;
    const std::vector<uint32_t> Stack =
        chosenOf(Line.sitesOf(Line.Events[Look.Number].What));
    const bool Follows =
        Look.StartNs - LastEndNs <= (Look.EndNs - Look.StartNs) / 2;
    size_t Shared = 0;
    while (Follows && Shared != std::min(Open.size(), Stack.size()) &&
           Frames[Open[Shared]].Number == Stack[Shared])
      Frames[Open[Shared++]].EndNs = Look.EndNs;
    Open.resize(Shared);
    for (const uint32_t Site : drop_begin(Stack, Shared)) {
      Open.push_back(Frames.size());
      Frames.push_back({std::max(Look.StartNs, LastEndNs), Look.EndNs, Site});
    }
    LastEndNs = Look.EndNs;
  }
  writeTracks(Frames, {Events.Own.Pid, 0},
              Events.Name + " (" + utostr(Events.Own.Tid) + ") sampled",
              [&](TraceTrack On, const Slice &S) {
                Out.slice(On, Sites[S.Number].SampledName, "sampled", S.StartNs,
                          S.EndNs);
              });
}

/// A timeline lacks the oldest counts, so the totals are worked out backwards
/// from the final ones. They wrap, as they do in the program.
void TraceWriter::addCounts(const Timeline &Line, const Section &Own,
                            uint64_t Pid) {
  std::map<StringRef, std::vector<const Event *>> ByName;
  for (const Event &Each : Line.Events)
    if (Each.Kind == EventKind::Count)
      ByName[Line.Texts[Each.Text]].push_back(&Each);
  for (auto &[Name, Counts] : ByName) {
    uint64_t Total = 0;
    for (const Track &T : make_second_range(Own.Tracks))
      if (const auto It = T.counters().find(Name.str());
          It != T.counters().end())
        Total += It->second.Value;
    for (const Event *Each : Counts)
      Total -= Each->Amount;
    stable_sort(Counts, [](const Event *A, const Event *B) {
      return A->StartNs < B->StartNs;
    });
    const std::string Quoted = quotedForTrace(Name);
    for (const Event *Each : Counts)
      Out.counter({Pid, Each->Tid}, Quoted, Each->StartNs,
                  static_cast<int64_t>(Total += Each->Amount));
  }
}

} // namespace dwell
