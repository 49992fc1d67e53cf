// Builds a program at -O0 and -O2, runs each under every clock, and hands all
// six outcomes to a test:
//
//   Scenario("core/Threads.c").check([](const Outcome &Run) {
//     EXPECT_EQ(Run.calls("leaf"), 8);
//   });
//
// Besides what a Sandbox sets, the scripts have:
//
//   $SRC, $PROGRAMS  the program, and the folder of all test programs
//   $CC, $PLAIN      dwell's wrapper for the program's language, and its clang
//   $OPT             -O0 or -O2
//   $RUNTIME         the folder of libdwell.a
//   $RUN             the emulator, when the tests are for another target
//
// The machine may be busy, and a tick may come late. So a lower bound on a time
// should be about half of what the program spent. An upper bound must never be
// a constant: compare with another time that was measured in the same run.
// Samples and CPU times are bounded by the CPU time that the program spent. One
// look can stand for 10 ms and may land anywhere, so a bound must leave room
// for several. Trials.h judges closer ones.

#ifndef DWELL_TEST_SUPPORT_SCENARIO_H
#define DWELL_TEST_SUPPORT_SCENARIO_H

#include "test/support/Expect.h"
#include "test/support/Sandbox.h"

#include <functional>

namespace dwell::test {

struct Outcome : Profile, Finished {
  std::vector<std::string> Dumps;
  /// Where it ran, for other views of the dumps.
  const Sandbox *Folder;

  /// The export of the dumps that \p Arguments name.
  Profile exported(const std::string &Arguments) const;
  /// How many calls the histograms of the dumps' timed functions hold.
  int64_t timedCalls() const;
};

class Scenario {
public:
  /// \p Program is a path below test/e2e/programs.
  explicit Scenario(std::string Program) : Program(std::move(Program)) {}

  /// Adds flags to the usual command, which builds ./app.
  Scenario &flags(const std::string &Flags);
  /// Replaces the usual command. Each of the script's commands must succeed.
  Scenario &build(std::string Script);
  /// Replaces running ./app. The script's last command must end in \p Status.
  Scenario &run(std::string Script, int Status = 0);
  /// Gives options to the export from which the outcome is read.
  Scenario &readWith(std::string Options);
  /// These restrict the runs to one optimisation level or one clock.
  Scenario &onlyAt(const std::string &Level);
  Scenario &onlyUnder(const std::string &Clock);

  void check(const std::function<void(const Outcome &)> &Expectations) const;

private:
  void prepare(Sandbox &Folder) const;

  std::string Program;
  std::string BuildScript = R"($CC $OPT "$SRC" -o app)";
  std::string RunScript = "$RUN ./app";
  std::string ReadOptions;
  int ExpectedStatus = 0;
  std::vector<std::string> Levels = {"-O0", "-O2"};
  std::vector<std::string> Clocks = {"auto", "precise", "tick"};
};

} // namespace dwell::test

#endif // DWELL_TEST_SUPPORT_SCENARIO_H
