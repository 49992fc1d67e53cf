// Compares dwell's CPU times and waits with those that a program measures for
// itself.

#include "test/support/Scenario.h"
#include "test/support/Trials.h"

#include <algorithm>
#include <array>
#include <sstream>

namespace dwell::test {
namespace {

constexpr size_t Runs = 3;

struct Mix {
  const char *Name, *Command;
};

void PrintTo(const Mix &Case, std::ostream *Out) { *Out << Case.Command; }

/// Returns dwell's figures minus the program's own, in percent of the wall
/// time. The threads' whole CPU time is in percent of itself.
NamedErrors errorsOf(const Profile &Run, const std::string &Own) {
  NamedErrors Errors;
  std::array<double, 2> Wall = {}, Cpu = {};
  double WholeCpu = 0;
  std::istringstream(Own) >> Wall[0] >> Cpu[0] >> Wall[1] >> Cpu[1] >> WholeCpu;
  const double Point = (Wall[0] + Wall[1]) / 100;
  for (const size_t Which : {0, 1}) {
    const Row Measured = Run.function(Which ? "second" : "first");
    const double Wait = Measured.Inclusive - Measured.InclusiveCpu;
    Errors["CPU of " + Measured.Name] =
        (Measured.InclusiveCpu - Cpu[Which]) / Point;
    Errors["wait of " + Measured.Name] =
        (Wait - (Wall[Which] - Cpu[Which])) / Point;
  }
  Errors["CPU of the threads"] =
      100 * (Run.function("alternate").InclusiveCpu / WholeCpu - 1);
  return Errors;
}

class CpuTruth : public testing::TestWithParam<Mix> {};

TEST_P(CpuTruth, IsWithinThreePoints) {
  Sandbox Folder;
  Folder.run(R"(programs=$SOURCE/test/e2e/programs/samples
      clang -O2 -I"$SOURCE" -c "$programs/Foreign.c"
      dwell-cc -O2 -I"$SOURCE" "$programs/KnownWaits.c" Foreign.o -o app)");
  for (const char *Clock : {"auto", "precise", "tick"}) {
    Folder.set("DWELL_CLOCK", Clock);
    SCOPED_TRACE(Clock);
    expectNoBias(3, [&] {
      const std::string Own =
          Folder.run(std::string("rm -f *.dwell; ") + GetParam().Command).Out;
      // The program's own figures include the cost of its probes.
      return errorsOf(Folder.profile("--raw"), Own);
    });
  }
}

const Mix Mixes[] = {
    {"LongSleepsBesideTheKernelsWork", "./app kernel 20000 sleep 20000 8 1"},
    {"ShortSleepsAmidDenseCalls", "./app dense 400 sleep 150 800 1"},
    {"LongForeignSleepsAmidDenseCalls", "./app dense 15000 foreign 15000 12 1"},
    {"ShortForeignSleepsAmidDenseCalls", "./app dense 400 foreign 150 1600 1"},
    {"ThreadsThatWantACore", ON_ONE_CORE "./app dense 20000 long 20000 12 3"},
};

INSTANTIATE_TEST_SUITE_P(, CpuTruth, testing::ValuesIn(Mixes),
                         [](const auto &Info) { return Info.param.Name; });

TEST(WaitTruth, ShortSleepsAfterBurstsAddUpToTheProgramsOwnClock) {
  // The program's own clock includes the cost of the probes.
  std::vector<double> Ratios;
  for (size_t I = 0; I < Runs; ++I)
    Scenario("samples/Naps.c")
        .run(ON_ONE_CORE "./app")
        .readWith("--raw")
        .onlyAt("-O2")
        .onlyUnder("auto")
        .check([&](const Outcome &Run) {
          Ratios.push_back(Run.function("usleep").Inclusive /
                           std::stod(Run.Out));
        });
  std::sort(Ratios.begin(), Ratios.end());
  std::printf("%.3f of the program's own\n", Ratios[Runs / 2]);
  EXPECT_GT(Ratios[Runs / 2], 0.95);
  EXPECT_LT(Ratios[Runs / 2], 1.005);
}

TEST(ThinWrappers, DoNotGetTheCostOfMeasuringTheirWaits) {
  Sandbox Folder;
  Folder.run(R"(dwell-cc -O2 -I"$SOURCE" -o app \
                  "$SOURCE/test/e2e/programs/samples/ThinWrappers.c")");
  // The precise clock measures every wait, so the cost is largest there. Under
  // the other, a run has so few samples that one is more than the tolerance.
  for (const char *Clock : {"precise", "auto"}) {
    Folder.set("DWELL_CLOCK", Clock);
    expectNoBias(4, [&] {
      Folder.run("rm -f *.dwell; ./app");
      const Profile Run = Folder.profile();
      double Wrappers = 0;
      for (const char *Name : {"main", "get", "put"})
        Wrappers += Run.function(Name).SelfCpu;
      return NamedErrors{
          {Clock, 100 * Wrappers / Run.function("main").InclusiveCpu}};
    });
  }
}

} // namespace
} // namespace dwell::test
