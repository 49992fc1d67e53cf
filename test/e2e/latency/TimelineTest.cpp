// What a program leaves on its timeline, as the trace export gives it.

#include <algorithm>
#include <filesystem>

#include "llvm/Support/JSON.h"

#include "test/support/Scenario.h"

namespace dwell::test {
namespace {

/// Times are in microseconds.
struct Slice {
  double Start, End;
  int64_t Process;

  bool holds(const Slice &Inner) const {
    return Start <= Inner.Start && Inner.End <= End + 0.002;
  }
};

struct Trace {
  std::string Json;
  std::map<std::string, std::vector<Slice>> Slices;

  explicit Trace(const Outcome &Run)
      : Json(Run.Folder->run("dwell export --format trace .").Out) {
    const llvm::json::Value Whole = llvm::cantFail(llvm::json::parse(Json));
    for (const auto &Each : *Whole.getAsObject()->getArray("traceEvents"))
      if (const auto &Event = *Each.getAsObject();
          *Event.getString("ph") == "X") {
        const double Start = *Event.getNumber("ts");
        Slices[Event.getString("name")->str()].push_back(
            {Start, Start + *Event.getNumber("dur"), *Event.getInteger("pid")});
      }
    for (auto &[Name, List] : Slices)
      std::sort(List.begin(), List.end(), [](const Slice &A, const Slice &B) {
        return A.Start < B.Start;
      });
  }
};

TEST(Timeline, KeepsTheNewestEventsNestedAndOnOneClock) {
  Scenario("latency/Timeline.c")
      .run("DWELL_TIMELINE=256K ./app")
      .check([](const Outcome &Run) {
        EXPECT_EQ(Run.calls("frame"), 300'000);
        for (const std::string &Dump : Run.Dumps)
          EXPECT_LT(std::filesystem::file_size(Run.Folder->path() + "/" + Dump),
                    300'000U);
        Trace Seen(Run);
        EXPECT_GT(Seen.Slices["frame"].size(), 1000U);
        EXPECT_LT(Seen.Slices["frame"].size(), 7000U);
        EXPECT_EQ(Seen.Slices["write"].size(), 300U);
        const std::vector<Slice> &Requests = Seen.Slices["request"],
                                 &Sleeps = Seen.Slices["usleep"];
        ASSERT_EQ(Requests.size(), 3U);
        ASSERT_EQ(Sleeps.size(), 3U);
        ASSERT_EQ(Seen.Slices["last"].size(), 1U);
        EXPECT_LE(Seen.Slices["frame"].back().End,
                  Seen.Slices["last"][0].Start);
        EXPECT_TRUE(Seen.Slices["last"][0].holds(Requests[0]));
        for (int I = 0; I < 3; ++I) {
          EXPECT_TRUE(Requests[I].holds(Sleeps[I]));
          EXPECT_GE(Sleeps[I].End - Sleeps[I].Start, 19'990);
        }
        ASSERT_EQ(Seen.Slices["wait"].size(), 1U);
        EXPECT_NE(Requests[2].Process, Requests[0].Process);
        EXPECT_LE(Requests[1].End, Requests[2].Start);
        EXPECT_LE(Requests[2].End, Seen.Slices["wait"][0].End);
        for (const char *Text : {"page 1", "requests", "side", "compute"})
          EXPECT_NE(Seen.Json.find(Text), std::string::npos) << Text;
      });
}

TEST(Timeline, SurvivesACrashWithTheCallThatWasOpen) {
  Scenario("latency/Timeline.c")
      .run("DWELL_TIMELINE=256K ./app crash", 128 + 6)
      .onlyAt("-O2")
      .onlyUnder("auto")
      .check([](const Outcome &Run) {
        Trace Seen(Run);
        EXPECT_EQ(Seen.Slices["request"].size(), 3U);
        EXPECT_EQ(Seen.Slices["crash"].size(), 1U);
      });
}

} // namespace
} // namespace dwell::test
