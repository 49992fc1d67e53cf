#include "rt/phases/Phases.h"

#include <map>

#include "rt/phases/Counters.h"
#include "test/rt/Fixtures.h"

namespace dwell {
namespace {

/// Times are in units of a million cycles, whatever the machine makes of those.
constexpr uint64_t Unit = 1'000'000;

int units(uint64_t Ns) {
  return static_cast<int>((Ns + Clock::toNs(Unit / 2, 0)) /
                          Clock::toNs(Unit, 0));
}

struct PhaseTimes : testing::Test {
  Stopwatch Watch = {};
  Phases Tree = {};

  void TearDown() override { abandon(TheWarnings); }
  Moment at(int Time) {
    Moment Now = Watch.at(Time * Unit);
    Now.Cycles = 0;
    return Now;
  }
  void begin(const char *Label, int Time, const char *Subject = nullptr) {
    Tree.begin(Label, Subject, at(Time));
  }
  void end(const char *Label, int Time) { Tree.end(Label, at(Time)); }

  /// "path calls total shortest longest; " for each phase.
  std::string summary(int Time) {
    std::vector<std::string> Paths;
    std::string All;
    Tree.forEachPhase(at(Time), [&](int Parent, const Name &Label,
                                    const PhaseView &Seen) {
      Paths.push_back((Parent < 0 ? "" : Paths[Parent] + "/") + Label.chars());
      All += Paths.back() + " " + std::to_string(Seen.Calls);
      for (const uint64_t Ns : {Seen.TotalNs, Seen.ShortestNs, Seen.LongestNs})
        All += " " + std::to_string(units(Ns));
      All += "; ";
    });
    return All;
  }
};

TEST_F(PhaseTimes, NestAndKeepTheirExtremes) {
  begin("a", 0);
  begin("b", 1), end("b", 4);
  begin("b", 5), end("b", 12);
  end("a", 20);
  begin("b", 30);
  EXPECT_EQ(summary(32), "a 1 20 20 20; a/b 2 10 3 7; b 1 2 2 2; ");
  EXPECT_EQ(warnings(), "");
}

TEST_F(PhaseTimes, ASubjectCountsOnceHoweverItsPhasesNest) {
  begin("a", 0, "file");
  begin("b", 2, "file"), end("b", 5);
  end("a", 9);
  int Visits = 0;
  Tree.forEachSubject(at(20), [&](const Name &, uint64_t Count, uint64_t Ns) {
    ++Visits;
    EXPECT_EQ(Count, 1U);
    EXPECT_EQ(units(Ns), 9);
  });
  EXPECT_EQ(Visits, 1);
}

TEST_F(PhaseTimes, MistakesAreNamed) {
  end("stray", 0), end("stray", 0);
  begin("outer", 1), begin("inner", 2), end("outer", 5);
  EXPECT_EQ(summary(9), "outer 1 4 4 4; outer/inner 1 3 3 3; ");
  EXPECT_EQ(warnings(),
            "phase \"stray\" was ended but was not open (2 times)\n"
            "phase \"inner\" was still open when a phase around it ended\n");
}

TEST_F(PhaseTimes, APauseIsLeftOut) {
  begin("around", 0);
  Watch.setPaused(true, 3 * Unit);
  begin("within", 4), end("within", 8);
  Watch.setPaused(false, 10 * Unit);
  end("around", 12);
  EXPECT_EQ(summary(20), "around 1 5 5 5; ");
}

TEST_F(PhaseTimes, AResetForgetsEvenTheLongest) {
  begin("a", 0), end("a", 50);
  begin("gone", 50), end("gone", 51);
  begin("a", 55);
  Watch.reset(60 * Unit);
  end("a", 62);
  EXPECT_EQ(summary(70), "a 1 2 2 2; ");
}

TEST_F(PhaseTimes, ThreadsAddUp) {
  Phases Other = {};
  Other.begin("a", nullptr, at(0)), Other.end("a", at(2));
  begin("a", 0), end("a", 7);
  Tree.absorb(Other, at(9));
  EXPECT_EQ(summary(9), "a 2 9 2 7; ");
}

TEST_F(PhaseTimes, EndlessNestingStaysBalanced) {
  for (int I = 0; I < 1000; ++I)
    begin("deep", 0);
  for (int I = 0; I < 1000; ++I)
    end("deep", 1);
  begin("after", 2), end("after", 3);
  EXPECT_NE(summary(5).find("; after 1 1 1 1; "), std::string::npos);
  EXPECT_NE(warnings().find("over 256 deep"), std::string::npos);
  EXPECT_NE(warnings().find("(744 times)"), std::string::npos);
}

TEST(CounterNames, MadeWithoutBoundGoToOneRow) {
  Counters Values = {};
  for (int I = 0; I < 70'000; ++I)
    Values.add(("endless" + std::to_string(I)).c_str(), 2, 0);
  std::map<std::string, int64_t> Seen;
  int64_t Total = 0;
  Values.forEach(0, [&](const Name &Label, int64_t Value) {
    Total += Seen[Label.chars()] = Value;
  });
  EXPECT_EQ(Total, 140'000);
  EXPECT_LE(Seen.size(), 65'537U);
  EXPECT_GT(Seen["(other counters)"], 8000);
  EXPECT_NE(warnings().find("65,536 counter names"), std::string::npos);
  abandon(TheWarnings);
}

} // namespace
} // namespace dwell
