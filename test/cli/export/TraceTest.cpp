// The trace export of hand-made timelines. trace.test.mjs has Chrome's own
// engine read it.

#include "test/cli/Fixture.h"
#include "test/cli/TimedDump.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

namespace dwell::test {
namespace {

enum Kind : int64_t { Timed, External, PhaseEvent, Count, Stack, ThreadEnd };

/// The sites are main, frame and read, the path is `load` and the texts are
/// `a.txt`, `bytes` and `worker`. The thread 81 runs and a worker has ended.
TimedDump withEvents(const Lists &Ended, const Lists &Open = {},
                     int64_t WrittenNs = 1000 * Ms, int Pid = 81) {
  TimedDump Dump(WrittenNs, Pid);
  Dump.functions({"main", "frame"}).path(-1, "load").external("read").thread();
  Dump.rows({{-1, 0, 1, WrittenNs}, {0, 1, 1, 1, 0}, {0, 2, 1, 1}})
      .timedPhase(-1, "load", {{1, 1}})
      .record("counter", R"("name":"bytes","value":100)")
      .thread("worker", R"("count":1)");
  return Dump.timeline({"a.txt", "bytes", "worker"}, Ended, Open);
}

class Trace : public CommandTest {
protected:
  /// Returns a line for each slice and count, with the name of its track.
  Words eventsOf(Words Options) const {
    Options.insert(Options.begin(), {"export", "--format", "trace"});
    const Outcome Result = attempt(Options);
    EXPECT_EQ(Result.Status, 0) << Result.Err;
    const llvm::json::Value Whole =
        llvm::cantFail(llvm::json::parse(Result.Out));
    std::map<int64_t, std::string> Tracks;
    Words Lines;
    for (const auto &Each : *Whole.getAsObject()->getArray("traceEvents")) {
      const llvm::json::Object &E = *Each.getAsObject();
      const std::string Name = E.getString("name")->str();
      std::string &Track = Tracks[*E.getInteger("tid")];
      if (Name == "thread_name")
        Track = E.getObject("args")->getString("name")->str();
      if (*E.getString("ph") == "M")
        continue;
      std::string Line = llvm::formatv("{0:F3}", *E.getNumber("ts"));
      if (E.get("dur"))
        Line += llvm::formatv("+{0:F3} {1}:", *E.getNumber("dur"), Track);
      Line += " " + Name;
      if (!E.getObject("args")->empty())
        Line += llvm::formatv(" {0}", *E.get("args"));
      Lines.push_back(Line);
    }
    return Lines;
  }

  Words eventsOf(const DumpText &Dump, Words Options = {}) {
    write("a.dwell", Dump);
    Options.emplace_back("a.dwell");
    return eventsOf(Options);
  }

  std::string faultOf(const Lists &Events) {
    write("a.dwell", withEvents(Events));
    dwell({"report"});
    return refusal({"export", "--format", "trace"});
  }
};

const Lists Nested{
    {External, 81, 3000, 1001, 2},      {Timed, 81, 2001, 5000, 1},
    {PhaseEvent, 81, 1000, 9000, 0, 0}, {Timed, 90, 20'000, 1000, 1},
    {ThreadEnd, 90, 30'000, 2},         {99, 81, 0}};
const Words NestedLines{R"(1.000+9.000 app: load {"subject":"a.txt"})",
                        "2.001+5.000 app: frame", "3.000+1.001 app: read",
                        "20.000+1.000 worker: frame"};

TEST_F(Trace, NestedEventsShareTheirThreadsTrack) {
  EXPECT_EQ(eventsOf(withEvents(Nested)), NestedLines);
}

TEST_F(Trace, SlicesThatDoNotNestGetTracksOfTheirOwn) {
  EXPECT_EQ(
      eventsOf(withEvents({{Timed, 81, 1000, 5000, 1},
                           {PhaseEvent, 81, 2000, 9000, 0, -1},
                           {Timed, 81, 3000, 5000, 1}})),
      (Words{"2.000+9.000 app (81) phases: load", "1.000+5.000 app: frame",
             "3.000+5.000 app, overlapping: frame"}));
}

TEST_F(Trace, OpenCallsAreMarkedAndEndOneInsideTheOther) {
  EXPECT_EQ(eventsOf(withEvents({}, {{Timed, 81, 1000, 5000, 1},
                                     {External, 81, 2000, 4000, 2}})),
            (Words{R"(1.000+5.000 app: frame {"open":true})",
                   R"(2.000+3.999 app: read {"open":true})"}));
}

TEST_F(Trace, SampledStacksJoinOnATrackApart) {
  const TimedDump Dump = withEvents({{Stack, 81, 1000, 1000, 0, 1},
                                     {Stack, 81, 2000, 1000, 0, 1},
                                     {Stack, 81, 3000, 1000, 0},
                                     {Stack, 81, 9000, 1000, 0}});
  EXPECT_EQ(eventsOf(Dump), (Words{"1.000+3.000 app (81) sampled: ~main",
                                   "1.000+2.000 app (81) sampled: ~frame",
                                   "9.000+1.000 app (81) sampled: ~main"}));
  EXPECT_EQ(eventsOf(Dump, {"--focus", "frame"}),
            Words{"1.000+2.000 app (81) sampled: ~frame"});
}

TEST_F(Trace, CountsEndAtTheirTotals) {
  EXPECT_EQ(
      eventsOf(
          withEvents({{Count, 81, 2000, -5, 1}, {Count, 81, 1000, 30, 1}})),
      (Words{R"(1.000 bytes {"value":105})", R"(2.000 bytes {"value":100})"}));
}

TEST_F(Trace, ProcessesShareAClockThatStartsNearTheirEvents) {
  constexpr int64_t Year = int64_t{365} * 86'400 * 1000 * Ms;
  write("a", withEvents({{Timed, 81, Year + 5001, 1, 1}}, {}, 2 * Year));
  write("b", withEvents({{Timed, 81, Year + 3, 2, 1}}, {}, 2 * Year, 82));
  EXPECT_EQ(eventsOf(Words{"a", "b"}),
            (Words{"6.001+0.001 app: frame", "1.003+0.002 app: frame"}));
}

TEST_F(Trace, FollowsTheChoices) {
  const TimedDump Dump = withEvents(Nested);
  EXPECT_EQ(eventsOf(Dump, {"--thread", "worker"}),
            Words{"1.000+1.000 worker: frame"});
  EXPECT_EQ(eventsOf(Dump, {"--phase", "load"}),
            Words(NestedLines.begin(), NestedLines.end() - 1));
  EXPECT_EQ(eventsOf(Dump, {"--hide", "frame"}),
            (Words{NestedLines[0], NestedLines[2]}));
  write("early", withEvents({}, {}, 8000));
  EXPECT_EQ(eventsOf(Dump, {"--since", "early"}),
            (Words{NestedLines[0], NestedLines[3]}));
}

TEST_F(Trace, SurvivesAMerge) {
  write("a", withEvents(Nested, {{Timed, 81, 50'000, 5000, 1}}));
  write("b", withEvents({{Stack, 81, 1000, 1000, 0, 1}, {Count, 81, 9, 3, 1}},
                        {}, Ms, 82));
  dwell({"merge", "-o", "both", "a", "b"});
  EXPECT_EQ(eventsOf(Words{"both"}).size(), 8U);
  EXPECT_EQ(dwell({"export", "--format", "trace", "both"}),
            dwell({"export", "--format", "trace", "b", "a"}));
  EXPECT_EQ(eventsOf(Words{"both", "--process", "82"}), eventsOf(Words{"b"}));
}

TEST_F(Trace, SaysHowToGetATimeline) {
  write("a.dwell", sampleDump());
  EXPECT_CONTAINS(refusal({"export", "--format", "trace", "-o", "out"}),
                  "a.dwell has no timeline, which --format trace needs; run "
                  "the program with DWELL_TIMELINE=16M");
  EXPECT_EQ(filesHere(), Words{"a.dwell"});
}

TEST_F(Trace, BadEventsAreRefusedByWhatReadsThem) {
  EXPECT_CONTAINS(faultOf({{Timed, 81, 0, 1, 3}}), "an event names site 3");
  EXPECT_CONTAINS(faultOf({{Stack, 81, 0, 1, 0, -1}}), "names site -1");
  EXPECT_CONTAINS(faultOf({{PhaseEvent, 81, 0, 1, 1, -1}}), "phase path 1");
  EXPECT_CONTAINS(faultOf({{Count, 81, 0, 1, 3}}), "an event names text 3");
  EXPECT_CONTAINS(faultOf({{Timed, 81, 0, 1}}), "kind 0 needs 5 numbers");
  EXPECT_CONTAINS(faultOf({{Timed, -1, 0, 1, 1}}), "the thread id -1");
  EXPECT_CONTAINS(faultOf({{Timed, 81, 0, -1, 1}}), "negative or too large");
  EXPECT_CONTAINS(faultOf({{Timed, 81, INT64_MAX - 9, 1, 1}}), "too large");
}

} // namespace
} // namespace dwell::test
