#include "rt/base/Settings.h"
#include "rt/base/Complaints.h"

#include "test/rt/Fixtures.h"

namespace dwell {
namespace {

struct Read {
  Settings Values;
  std::string Complaints;

  Read(std::initializer_list<const char *> Variables) {
    std::vector<const char *> Environment(Variables);
    Environment.push_back(nullptr);
    testing::internal::CaptureStderr();
    noteStandardError();
    Values = Settings::read(Environment.data());
    Complaints = testing::internal::GetCapturedStderr();
  }
};

TEST(Settings, AreTakenAsPeopleTypeThem) {
  const Read Given = {"DWELL_CLOCK= Tick\r",
                      "DWELL_INTERVAL=.25",
                      "DWELL_PAUSED=1",
                      "DWELL_SIGNALS=0 ",
                      "DWELL_MAX_CONTEXTS=200",
                      "DWELL_OUTER=x",
                      "DWELL_OUT=",
                      "SLURM_PROCID=9",
                      "OMPI_COMM_WORLD_RANK=4"};
  EXPECT_EQ(Given.Complaints, "");
  EXPECT_EQ(Given.Values.Clock, ClockChoice::Tick);
  EXPECT_EQ(Given.Values.IntervalNs, 250'000'000U);
  EXPECT_TRUE(Given.Values.StartsPaused);
  EXPECT_FALSE(Given.Values.HandlesSignals);
  EXPECT_EQ(Given.Values.MaxContexts, 200U);
  EXPECT_EQ(toString(Given.Values.Out), "%e.%p.dwell");
  EXPECT_EQ(Given.Values.Rank, 4);
}

TEST(Settings, TakeASizeInAnyUsualSpelling) {
  for (const char *Size :
       {"512K", "524288", " 512 kb\r", "512KiB", "0.5M", "0.5 MB"}) {
    const Read Given = {("DWELL_TIMELINE=" + std::string(Size)).c_str()};
    EXPECT_EQ(Given.Complaints, "");
    EXPECT_EQ(Given.Values.TimelineBytes, 512U << 10) << Size;
  }
  EXPECT_EQ(Read{"DWELL_TIMELINE=1g"}.Values.TimelineBytes, 1U << 30);
  EXPECT_EQ(Read{"DWELL_TIMELINE=0"}.Complaints, "");
}

TEST(Settings, TellABatchScriptFromAParallelJob) {
  EXPECT_TRUE(Read{"SLURM_PROCID=0"}.Values.IsBatchScript);
  EXPECT_FALSE(
      (Read{"SLURM_PROCID=0", "SLURM_STEP_ID=3"}.Values.IsBatchScript));
  EXPECT_FALSE((Read{"SLURM_PROCID=0", "PMI_RANK=0"}.Values.IsBatchScript));
  EXPECT_FALSE(Read{"DWELL_PAUSED=1"}.Values.IsBatchScript);
}

TEST(Settings, SayWhyThereAreNoSamples) {
  auto Why = [](std::initializer_list<const char *> Variables) {
    return Read(Variables).Values.WhyNoSamples;
  };
  EXPECT_STREQ(Why({"DWELL_CLOCK=precise", "DWELL_SAMPLES=1"}), nullptr);
  EXPECT_STREQ(Why({"DWELL_SAMPLES= 0\r"}), no_samples::TurnedOff);
  EXPECT_STREQ(Why({"DWELL_CLOCK=precise", "DWELL_INTERVAL=0"}),
               no_samples::NoTimers);
  EXPECT_STREQ(Why({"LD_PRELOAD=/lib/vgpreload_core-amd64-linux.so"}),
               no_samples::Valgrind);
}

TEST(Settings, NonsenseCostsOneLineAndKeepsTheDefault) {
  for (const char *Entry :
       {"DWELL_INTERVAL=-1", "DWELL_INTERVAL=5s", "DWELL_INTERVAL=0,5",
        "DWELL_INTERVAL=.", "DWELL_MAX_CONTEXTS=0", "DWELL_PAUSED=2",
        "DWELL_SAMPLES=many", "DWELL_TIMELINE=1", "DWELL_TIMELINE=2G",
        "DWELL_TIMELINE=16X", "DWELL_TIMELINE=M",
        "DWELL_TIMELINE=99999999999999999999G",
        "DWELL_MAX_CONTEXTS=99999999999999999999999"}) {
    const Read Given = {Entry};
    EXPECT_EQ(Given.Complaints.find(std::string("dwell: ignoring ") + Entry),
              0U);
    EXPECT_EQ(Given.Complaints.find('\n'), Given.Complaints.size() - 1);
    EXPECT_EQ(Given.Values.IntervalNs, 5 * Second);
    EXPECT_EQ(Given.Values.MaxContexts, 1'000'000U);
  }
}

TEST(Settings, AComplaintHoldsNoControlCharacters) {
  EXPECT_EQ(
      Read{"DWELL_CLOCK=a\n\x1b[2J"}.Complaints,
      "dwell: ignoring DWELL_CLOCK=a??[2J: expected auto, precise or tick\n");
}

} // namespace
} // namespace dwell
