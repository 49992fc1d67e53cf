#include <chrono>
#include <thread>

#include "test/rt/Fixtures.h"

namespace dwell {
namespace {

constexpr uint64_t NapNs = 5'000'000;

void nap() { std::this_thread::sleep_for(std::chrono::nanoseconds(NapNs)); }

struct Api : testing::Test {
  void SetUp() override { dwell_reset(); }
  void TearDown() override { abandon(TheWarnings); }

  static dwell_call start(const char *Symbol) {
    return dwell_start_call(dwell_site_for(Symbol, "script", 3));
  }
  static dwell_call startExternal(const char *Symbol) {
    return dwell_start_nested_call(dwell_site_for(Symbol, "", 0));
  }
};

TEST_F(Api, ASnapshotShowsOpenCallsAndCountsRecursionOnce) {
  const dwell_call Outermost = start("_ZN2ns1fEi");
  startExternal("io");
  start("_ZN2ns1fEi");
  startExternal("io");
  nap();
  const Snapshot Seen;
  dwell_finish_call(Outermost);

  const dwell_row Function = Seen["_ZN2ns1fEi"], External = Seen["io"];
  EXPECT_STREQ(Function.name, "ns::f(int)");
  EXPECT_STREQ(Function.file, "script");
  EXPECT_EQ(Function.line, 3);
  EXPECT_STREQ(External.kind, "external");
  EXPECT_EQ(Function.calls, 2U);
  EXPECT_GT(External.self_ns, NapNs * 9 / 10);
  EXPECT_EQ(Function.inclusive_ns, Function.self_ns + External.self_ns);
  EXPECT_EQ(Function.external_ns, External.inclusive_ns);
}

TEST_F(Api, APausedProfileStandsStill) {
  const dwell_call Open = start("open");
  nap();
  dwell_pause();
  dwell_pause();
  const dwell_row Before = Snapshot()["open"];
  dwell_finish_call(start("unseen"));
  nap();
  EXPECT_NEAR(Snapshot()["open"].self_ns, Before.self_ns,
              Before.self_ns / 100.0);
  dwell_resume();
  dwell_finish_call(Open);
  EXPECT_EQ(Snapshot().find("unseen"), nullptr);
  EXPECT_EQ(Snapshot()["open"].calls, 1U);
}

TEST_F(Api, EqualArgumentsGiveTheSameSite) {
  const std::string Copy = "same";
  EXPECT_EQ(dwell_site_for("same", "a", 1),
            dwell_site_for(Copy.c_str(), "a", 1));
  EXPECT_NE(dwell_site_for("same", "a", 1), dwell_site_for("same", "a", 2));
  EXPECT_NE(dwell_site_for("same", "a", 1), dwell_site_for("same", "b", 1));
}

TEST_F(Api, OddNamesAndNullsHarmNothing) {
  const std::string Endless(100'000, 'x');
  for (const char *Odd :
       {static_cast<const char *>(nullptr), "", Endless.c_str()}) {
    dwell_finish_call(dwell_start_call(dwell_site_for(Odd, Odd, -1)));
    dwell_phase_begin(Odd, Odd);
    dwell_phase_end(Odd);
    dwell_count(Odd, 1);
  }
  dwell_finish_call(dwell_start_nested_call(nullptr));
  dwell_finish_call({});
  dwell_profile_free(nullptr);
  const Snapshot Seen;
  EXPECT_EQ(Seen["(null)"].calls + Seen[""].calls +
                Seen[Endless.substr(0, 4096)].calls,
            3U);
  EXPECT_EQ(warnings(), "a name was cut to 4,096 bytes (6 times)\n");
}

TEST_F(Api, AScopedPhaseOutlivesItsName) {
  {
    std::string Label = "short-lived";
    const Phase Scoped(Label.c_str());
    Label.assign(100, 'y');
  }
  EXPECT_EQ(warnings(), "");
}

TEST_F(Api, ADumpThatFailsSaysWhy) {
  EXPECT_EQ(dwell_dump("/dev/null"), 0);
  EXPECT_EQ(dwell_dump("/dev/full"), ENOSPC);
  EXPECT_EQ(dwell_dump("/dev/null/a.dwell"), ENOTDIR);
  EXPECT_EQ(dwell_dump("/"), EISDIR);
  EXPECT_EQ(dwell_dump(std::string(9000, 'x').c_str()), ENAMETOOLONG);
}

TEST_F(Api, ATreeAHundredThousandDeepIsSummed) {
  const dwell_call Outermost = start("top");
  for (int Line = 0; Line < 100'000; ++Line)
    dwell_start_call(dwell_site_for("level", "deep", Line));
  nap();
  dwell_finish_call(Outermost);
  EXPECT_GT(Snapshot()["top"].inclusive_ns, NapNs * 9 / 10);
}

} // namespace
} // namespace dwell
