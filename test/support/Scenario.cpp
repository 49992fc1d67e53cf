#include "test/support/Scenario.h"

#include "test/support/Build.h"

#include <cstdlib>
#include <sstream>

namespace dwell::test {

Scenario &Scenario::flags(const std::string &Flags) {
  BuildScript += " " + Flags;
  return *this;
}

Scenario &Scenario::build(std::string Script) {
  BuildScript = std::move(Script);
  return *this;
}

Scenario &Scenario::run(std::string Script, int Status) {
  RunScript = std::move(Script);
  ExpectedStatus = Status;
  return *this;
}

Scenario &Scenario::readWith(std::string Options) {
  ReadOptions = std::move(Options);
  return *this;
}

Scenario &Scenario::onlyAt(const std::string &Level) {
  Levels = {Level};
  return *this;
}

Scenario &Scenario::onlyUnder(const std::string &Clock) {
  Clocks = {Clock};
  return *this;
}

void Scenario::prepare(Sandbox &Folder) const {
  const bool IsC = Program.back() == 'c';
  std::string Wrapper = IsC ? "dwell-cc" : "dwell-c++";
  std::string Plain = IsC ? "clang" : "clang++";
  std::string Runtime = std::string(build::Prefix) + "/lib";
  std::string Emulator;
  // CTest sets this to run the same tests on a cross-built runtime.
  if (const char *Cross = std::getenv("AARCH64_RUNTIME")) {
    const std::string Target = " --target=aarch64-linux-gnu";
    Runtime = Cross;
    Wrapper += Target + " --dwell-runtime=" + Runtime;
    Plain += Target;
    Emulator = "qemu-aarch64 -L /usr/aarch64-linux-gnu";
  }
  // And this, to run them on a runtime that checks its contracts.
  if (const char *Checked = std::getenv("CHECKED_RUNTIME")) {
    Runtime = Checked;
    Wrapper += " --dwell-runtime=" + Runtime;
  }
  const std::string Programs =
      std::string(build::SourceDir) + "/test/e2e/programs";
  Folder.set("CC", Wrapper);
  Folder.set("PLAIN", Plain);
  Folder.set("RUNTIME", Runtime);
  Folder.set("RUN", Emulator);
  Folder.set("PROGRAMS", Programs);
  Folder.set("SRC", Programs + "/" + Program);
  Folder.set("CPATH", build::SourceDir);
}

Profile Outcome::exported(const std::string &Arguments) const {
  return parse(Folder->run("dwell export --format json " + Arguments).Out);
}

int64_t Outcome::timedCalls() const {
  const std::string Start = R"({"record":"timed")", Field = R"("calls":)";
  int64_t Sum = 0;
  for (const std::string &Dump : Dumps) {
    std::istringstream Records(Folder->read(Dump));
    for (std::string Line; std::getline(Records, Line);)
      if (Line.rfind(Start, 0) == 0)
        Sum += std::stoll(Line.substr(Line.find(Field) + Field.size()));
  }
  return Sum;
}

void Scenario::check(
    const std::function<void(const Outcome &)> &Expectations) const {
  for (const std::string &Level : Levels) {
    Sandbox Built;
    prepare(Built);
    Built.set("OPT", Level);
    Built.run(BuildScript);

    for (const std::string &Clock : Clocks) {
      SCOPED_TRACE(testing::Message() << Level << ", DWELL_CLOCK=" << Clock);
      Sandbox Folder;
      prepare(Folder);
      Folder.set("BUILT", Built.path());
      Folder.set("DWELL_CLOCK", Clock);
      Folder.run(R"(cp -a "$BUILT/." .)");
      Finished Done = Folder.attempt(RunScript);
      ASSERT_EQ(Done.Status, ExpectedStatus) << Done.Out << Done.Err;
      Expectations(
          {Folder.profile(ReadOptions), Done, Folder.dumps(), &Folder});
      if (testing::Test::HasFailure())
        return;
    }
  }
}

} // namespace dwell::test
