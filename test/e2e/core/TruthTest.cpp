// Compares the shares of time that dwell reports with those that a program
// measures for itself.

#include <algorithm>
#include <array>

#include "test/support/Expect.h"
#include "test/support/Sandbox.h"
#include "test/support/Trials.h"

namespace dwell::test {
namespace {

struct Split {
  const char *Name, *Command;
};

void PrintTo(const Split &Case, std::ostream *Out) { *Out << Case.Command; }

struct Truth : testing::TestWithParam<Split> {
  Sandbox Folder;

  /// Returns dwell's share for first() minus the program's own, in percentage
  /// points.
  double errorOfOneRun() {
    const double Known = std::stod(
        Folder.run(std::string("rm -f *.dwell; ") + GetParam().Command).Out);
    const Profile Measured = Folder.profile();
    const double First = Measured.function("first").Inclusive;
    return 100 * First / (First + Measured.function("second").Inclusive) -
           Known;
  }
};

TEST_P(Truth, SharesAreWithinThreePoints) {
  Folder.run(
      R"(dwell-cc -O2 "$SOURCE/test/e2e/programs/core/KnownSplit.c" -o app)");
  for (const char *Clock : {"auto", "tick"}) {
    Folder.set("DWELL_CLOCK", Clock);
    expectNoBias(3, [&] { return NamedErrors{{Clock, errorOfOneRun()}}; });
  }
}

const Split Splits[] = {
    {"TinyCallsBesideLongOnes", "./app dense 30000 long 20000 16 1"},
    {"LoopAtTheTickRate", "./app dense 300 long 700 1000 1"},
    {"LoopAtTwiceTheTickRate", "./app dense 250 dense 250 2000 1"},
    {"ShortBurstsThatSwitchClocks", "./app dense 600 long 7000 120 1"},
    {"BurstsBetweenSleeps", "./app dense 1500 sleep 8000 80 1"},
    {"MoreThreadsThanCores", "./app dense 3000 long 2000 70 8"},
    {"PinnedToOneCore", ON_ONE_CORE "./app dense 700 sleep 300 800 1"},
};

INSTANTIATE_TEST_SUITE_P(, Truth, testing::ValuesIn(Splits),
                         [](const auto &Info) { return Info.param.Name; });

TEST(ProbeCost, IsTakenOffLines) {
  Sandbox Folder;
  Folder.run(R"(dwell-cc -O2 -I"$SOURCE" -o app \
                  "$SOURCE/test/e2e/programs/features/EmptyLines.c")");
  std::array<double, 80> Left;
  for (double &Share : Left) {
    Folder.run("rm -f *.dwell; DWELL_CLOCK=precise ./app");
    Share = Folder.profile().function("idle").InclusiveCpu /
            Folder.profile("--raw").function("idle").InclusiveCpu;
  }
  std::sort(Left.begin(), Left.end());
  // More is left in a run whose core became busy after the cost was measured,
  // which can be most runs. A wrong cost shows in the quiet ones too.
  const double InQuietRuns = Left[Left.size() / 8];
  std::printf("%.0f%% is left\n", 100 * InQuietRuns);
  EXPECT_LT(InQuietRuns, 0.2);
}

} // namespace
} // namespace dwell::test
