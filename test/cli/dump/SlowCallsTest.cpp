// Spreads and slow calls as they are read, added up, merged and subtracted.

#include "test/cli/Fixture.h"
#include "test/cli/TimedDump.h"

#include "cli/commands/Load.h"

namespace dwell::test {
namespace {

using CallTimes = std::vector<uint64_t>;

CallTimes durationsOf(const Timing &Own) {
  CallTimes All;
  for (const SlowCall &Each : Own.Slowest)
    All.push_back(Each.DurationNs / Ms);
  return All;
}

std::vector<int64_t> from(int64_t FirstMs, int Count) {
  std::vector<int64_t> All;
  All.reserve(Count);
  for (int I = 0; I != Count; ++I)
    All.push_back((FirstMs + I) * Ms);
  return All;
}

class SlowCalls : public CommandTest {
protected:
  static Timing timingOf(const Words &Dumps, const Choices &Chosen = {}) {
    return llvm::cantFail(loadProfile(Dumps, Chosen)).Timings.at(0);
  }
  static Choices since(const std::string &Dump) {
    Choices Chosen;
    Chosen.Since = {Dump};
    return Chosen;
  }
  std::string faultOf(const DumpText &Dump) {
    write("bad", Dump);
    return refusal({"report", "bad"});
  }
};

TEST_F(SlowCalls, HistogramsAddUpAndTheTenLongestStay) {
  write("a", serverDump(100, from(100, 10)));
  write("b", serverDump(200, from(105, 10), 100'000 * Ms, 82));
  const Timing Sum = timingOf({"a", "b"});
  EXPECT_EQ(Sum.Durations.Calls, 320U);
  EXPECT_EQ(Sum.Durations.Histogram.at(format::bucketOf(500 * Us)), 300U);
  EXPECT_EQ(Sum.Durations.MinNs, 500U * Us);
  EXPECT_EQ(Sum.Durations.MaxNs, 114U * Ms);
  EXPECT_EQ(durationsOf(Sum),
            (CallTimes{114, 113, 112, 111, 110, 109, 109, 108, 108, 107}));
  EXPECT_EQ(Sum.Slowest.front().Pid, 82U);
  EXPECT_EQ(Sum.Typical->DurationNs, 500U * Us);
}

TEST_F(SlowCalls, AMergeKeepsTenOfEachThreadAndStillSplits) {
  write("a", serverDump(100, from(10, 25)));
  write("b", serverDump(200, from(105, 10), 100'000 * Ms, 82));
  dwell({"merge", "-o", "both", "a", "b"});
  dwell({"merge", "-o", "other", "b", "a"});
  EXPECT_EQ(read("both"), read("other"));
  EXPECT_EQ(llvm::StringRef(read("both")).count("slow_call"), 20U);
  EXPECT_EQ(dwell({"export", "--format", "json", "both"}),
            dwell({"export", "--format", "json", "a", "b"}));
  Choices First;
  First.Processes = {"81"};
  EXPECT_EQ(durationsOf(timingOf({"both"}, First)),
            durationsOf(timingOf({"a"})));
}

TEST_F(SlowCalls, SinceLeavesThoseThatEndedInTheSpan) {
  write("early", serverDump(100, {300 * Ms, 200 * Ms}, 2500 * Ms));
  write("late", serverDump(150, {300 * Ms, 200 * Ms, 41 * Ms, 73 * Ms}));
  const Timing Span = timingOf({"late"}, since("early"));
  EXPECT_EQ(Span.Durations.Calls, 52U);
  EXPECT_EQ(durationsOf(Span), (CallTimes{73, 41}));
  EXPECT_EQ(Span.Durations.MaxNs, 73U * Ms);
  EXPECT_TRUE(Span.Typical);
  EXPECT_CONTAINS(dwell({"slowest", "late", "--since", "early"}),
                  "among the ten longest of a thread's whole run");
}

TEST_F(SlowCalls, TheCallsThatAObserverKeptOutlastTheLongerOnesBefore) {
  std::vector<int64_t> Slow = from(100, 40);
  write("early", serverDump(100, Slow, 40'500 * Ms));
  Slow.insert(Slow.end(), {7 * Ms, 9 * Ms});
  write("late", serverDump(100, Slow));
  const Timing Span = timingOf({"late"}, since("early"));
  EXPECT_EQ(durationsOf(Span), (CallTimes{9, 7}));
  EXPECT_EQ(Span.Durations.MinNs, 7U * Ms);
}

TEST_F(SlowCalls, ACallOfTheEarlierDumpIsKnownDespiteDrift) {
  write("early", serverDump(100, {300 * Ms}, 1300 * Ms + 10));
  write("late", serverDump(150, {300 * Ms + 900}));
  const Timing Span = timingOf({"late"}, since("early"));
  EXPECT_EQ(durationsOf(Span), CallTimes{});
  EXPECT_LT(Span.Durations.MaxNs, 600U * Us);
}

TEST_F(SlowCalls, AnOpenCallCountsOnceInTheSpread) {
  write("a",
        serverDump(9, {}).slow(ofSite(1), 0, 5000 * Ms, {}, R"(,"open":true)"));
  dwell({"merge", "-o", "merged", "a"});
  for (const char *File : {"a", "merged"}) {
    const Timing Own = timingOf({File});
    EXPECT_EQ(Own.Durations.Calls, 10U);
    EXPECT_EQ(Own.Durations.MaxNs, 5000U * Ms);
    EXPECT_TRUE(Own.Slowest.at(0).IsOpen);
  }
}

TEST_F(SlowCalls, AThreadFarFromTheMedianDoesNotShapeTheTypicalCall) {
  TimedDump Dump = serverDump(100, {});
  Dump.thread("odd", R"("tid":82)");
  Dump.rows({{-1, 1, 1, 90 * Ms}})
      .timed(1, {{90 * Ms, 1}})
      .typical(ofSite(1), 1, 90 * Ms, {{0, 90 * Ms, 0, 0}});
  EXPECT_EQ(profileOf(Dump).Timings.at(0).Typical->DurationNs, 500U * Us);
}

TEST_F(SlowCalls, PartsFollowHideAndIgnore) {
  write("a", serverDump(100, {100 * Ms}));
  Choices Chosen;
  Chosen.Hide = {"compact"};
  Chosen.Ignore = {"lookup"};
  const SlowCall Call = timingOf({"a"}, Chosen).Slowest.at(0);
  ASSERT_EQ(Call.Parts.size(), 1U);
  EXPECT_EQ(Call.Parts[0].SelfNs, 99'500U * Us);
  EXPECT_EQ(Call.LeftOutNs, 500U * Us);
}

TEST_F(SlowCalls, PartsNeverExceedTheirCall) {
  const Profile P = profileOf(serverDump(1, {}).slow(
      ofSite(1), 0, 10, {{2, 7, 9, 9}, {3, 7, 0, 0}, {2, 7, 0, 0}}));
  const StoryTime Seen = P.Timings.at(0).Slowest.at(0).seen();
  EXPECT_EQ(Seen.SelfNs, 10U);
  EXPECT_EQ(Seen.WaitNs, 7U);
}

TEST_F(SlowCalls, BadRecordsAreRefused) {
  const auto Dump = [] { return serverDump(1, {}); };
  EXPECT_CONTAINS(faultOf(Dump().timed(9, {{1, 1}})), "a call names site 9");
  EXPECT_CONTAINS(faultOf(Dump().slow(ofPath(0), 0, 1, {})),
                  "a call names phase path 0");
  EXPECT_CONTAINS(faultOf(Dump().slow("", 0, 1, {})), "needs either");
  EXPECT_CONTAINS(faultOf(Dump().slow(ofSite(1), 0, 1, {{4, 1, 0, 0}})),
                  "a call names row 4");
  EXPECT_CONTAINS(faultOf(Dump().slow(ofSite(1), 0, 1, {{1, -1, 0, 0}})),
                  "negative figure");
  EXPECT_CONTAINS(faultOf(Dump().slow(ofSite(1), 0, 1, {{1, 1}})),
                  "lists of 4 integers");
  EXPECT_CONTAINS(faultOf(Dump().rows({{0, 1, 1, 1, 0}})),
                  "a row names phase path 0");
  EXPECT_CONTAINS(faultOf(Dump().path(0, "a")), "names phase path 0");
  EXPECT_CONTAINS(faultOf(TimedDump().functions({"f"}).timed(0, {{1, 1}})),
                  "comes before any thread");
  const int64_t Half = INT64_MAX / 2 + 1;
  EXPECT_CONTAINS(faultOf(Dump()
                              .typical(ofSite(1), 1, Half, {})
                              .typical(ofSite(1), 1, Half, {})),
                  "overflow");
  TimedDump Deep = Dump();
  for (int I = 0; I != 4097; ++I)
    Deep.path(I - 1, "a");
  EXPECT_CONTAINS(faultOf(Deep), "more than 4,096 nested phases");
}

} // namespace
} // namespace dwell::test
