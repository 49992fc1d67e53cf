// Whatever the bytes, the reader refuses them or gives a profile that adds up,
// that every view can print, and that survives being merged.

#include "cli/analysis/HeapUsers.h"
#include "cli/analysis/Match.h"
#include "cli/analysis/PhaseChoice.h"
#include "cli/analysis/Summarise.h"
#include "cli/dump/DumpReader.h"
#include "cli/dump/DumpWriter.h"
#include "cli/export/Exports.h"
#include "cli/export/Lanes.h"
#include "cli/model/Difference.h"
#include "cli/view/CallersView.h"
#include "cli/view/PhasesView.h"
#include "cli/view/ReportView.h"
#include "cli/view/SlowestView.h"
#include "cli/view/TreeView.h"

#include <cstdlib>

using namespace dwell;
using namespace llvm;

static void check(bool Holds) {
  if (!Holds)
    std::abort();
}

static std::string jsonOf(Profile P) {
  // The merge below puts all processes in one section, which loses these.
  for (Timing &Each : P.Timings)
    for (SlowCall &Call : Each.Slowest)
      Call.Pid = 0;
  std::string Text;
  raw_string_ostream OS(Text);
  check(!writeJson(P, OS));
  return Text;
}

static void checkSums(const Profile &P) {
  for (const Function &F : P.Functions)
    for (const Metric M : P.Metrics)
      if (M == metric::LiveBytes)
        // They may be negative, so a part may exceed its whole.
        check(F.Self[M] <= F.Self[metric::AllocBytes] &&
              F.Inclusive[M] <= F.Inclusive[metric::AllocBytes] &&
              F.Inclusive[M] <= P.GrownBytes);
      else
        check(0 <= F.Self[M] && F.Self[M] <= F.Inclusive[M] &&
              F.Inclusive[M] <= P.Total[M] && F.External[M] <= F.Inclusive[M]);
  check(P.Total[metric::LiveBytes] <= P.GrownBytes &&
        P.GrownBytes <= P.Total[metric::AllocBytes]);
}

/// The view of lines is left out: it would open the files that the input names.
static void checkViews(const Profile &P) {
  std::string Shown;
  raw_string_ostream OS(Shown);
  const Terminal T{OS, 60};
  const std::vector<bool> Called = cantFail(matchCalled(P, {}));
  printReport(T, P, Called, {});
  printTree(T, P, {});
  printCallers(T, P, Called, 3);
  printPhases(T, P, {}, 3);
  printSlowest(T, P, cantFail(matchTimings(P, {})), {});
  check(!StringRef(Shown).contains('\033'));
}

static void checkLiveBytes(Profile P) {
  P.Ranking = metric::LiveBytes;
  checkViews(P);
  check(keepOnlyGrowth(P) >= 0);
  for (const Context &C : P.Contexts)
    check(0 <= C.Self[P.Ranking] &&
          C.Self[P.Ranking] <= C.Inclusive[P.Ranking] &&
          C.Inclusive[P.Ranking] <= P.Total[P.Ranking]);
}

static void checkPathChoices(const Recording &Sum, Profile Whole,
                             Choices Chosen) {
  Chosen.Ignore = {"*x*"};
  Chosen.Focus = {"*e*"};
  Chosen.Hide = {"*a*"};
  const Profile Rest = summarise(Sum, Chosen, PathRules(Whole, Chosen));
  checkSums(Rest);
  int64_t Calls = Rest.Total[metric::Calls];
  for (const Choice &Each : Whole.ChoicesInForce)
    Calls += Each.LeftOut[metric::Calls];
  check(Calls == Whole.Total[metric::Calls]);
}

static void checkPhaseChoice(const Recording &ByThread) {
  const std::string Any = "*";
  const PhaseChoice Chosen(ByThread.Paths, Any);
  for (const auto &Entry : ByThread.Tracks)
    checkSums(
        summariseTrack(ByThread, {}, Chosen.narrow(Entry.second), {}, {}));
}

static void checkNothingFollowsItself(const Recording &ByThread) {
  TrackSource Whole{
      {}, [&](const TrackKey &Key) { return ByThread.Tracks.at(Key); }};
  append_range(Whole.Keys, make_first_range(ByThread.Tracks));
  EndedCalls Ended(0);
  cantFail(subtractTracks(Whole, Whole, ByThread.Paths, Ended,
                          [](const TrackKey &, const Track &Rest) {
                            for (const Row &Each : Rest.rows())
                              check(Each.Values[format::Calls] == 0);
                            return Error::success();
                          }));
}

/// Whatever their times, the events of the first timeline nest in their lanes.
static void checkTimeline(StringRef Text) {
  LineSource Source(Text.substr(Text.find(R"({"record":"timeline")")));
  const std::vector<uint32_t> Indexes(64);
  Timeline Line;
  TimelineReader Reader(Indexes, Indexes, Line);
  if (errorToBool(readTimeline(Source, Reader)))
    return;
  std::vector<Slice> Slices;
  Slices.reserve(Line.Events.size());
  for (const Event &Each : Line.Events)
    Slices.push_back({Each.StartNs, Each.endNs(), 0});
  sortSlices(Slices);
  std::vector<std::vector<Slice>> Lanes(assignLanes(Slices));
  for (const Slice &Each : Slices)
    Lanes[Each.Lane].push_back(Each);
  check(all_of(Lanes, allNest));
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const StringRef Text(reinterpret_cast<const char *>(Data), Size);
  Expected<Recording> Sum = parseDump(Text);
  if (!Sum) {
    check(!toString(Sum.takeError()).empty());
    return 0;
  }
  checkTimeline(Text);
  Choices Inside;
  Inside.UsesSamples = Inside.UsesWorkByLine = Inside.ShowsInside = true;
  const Profile P = summarise(*Sum, Inside);
  checkSums(P);
  checkPathChoices(*Sum, P, Inside);
  checkViews(P);
  if (P.has(metric::LiveBytes))
    checkLiveBytes(P);

  std::string Merged;
  raw_string_ostream MergedOS(Merged);
  const Recording ByThread = cantFail(parseDump(Text, Grouping::ByThread));
  checkNothingFollowsItself(ByThread);
  checkPhaseChoice(ByThread);
  DumpWriter Writer(ByThread, ByThread.Processes, MergedOS);
  Writer.add(ByThread);
  Writer.finish();
  Expected<Recording> Again = parseDump(Merged);
  check(Again && jsonOf(summarise(*Again, Inside)) == jsonOf(P));
  return 0;
}
