// Runs the dwell command within the test's process, in a scratch folder.

#ifndef DWELL_TEST_CLI_FIXTURE_H
#define DWELL_TEST_CLI_FIXTURE_H

#include "cli/analysis/Summarise.h"
#include "test/cli/DumpText.h"
#include "test/support/Expect.h"

namespace dwell::test {

using Words = std::vector<std::string>;

struct Outcome {
  int Status = 0;
  std::string Out;
  std::string Err;
};

class CommandTest : public ::testing::Test {
protected:
  void SetUp() override;
  void TearDown() override;

  /// Makes the folders on the way. Each file is newer than the one before.
  void write(const std::string &Path, const std::string &Text);
  void write(const std::string &Path, const DumpText &Dump) {
    write(Path, Dump.str());
  }
  static std::string read(const std::string &Path);
  static Words filesHere();

  Outcome attempt(const Words &Line) const;
  /// The standard output of a command that must succeed.
  std::string dwell(const Words &Line) const;
  /// The message of a command that must fail with status 2 and no output.
  std::string refusal(const Words &Line) const;

  /// The folded export under \p Options, with commas for its line ends.
  std::string folded(Words Options) const;

  /// The width of the terminal, or 0 for a pipe.
  unsigned Columns = 0;
  bool HasColour = false;

private:
  std::string Folder;
  std::string Previous;
  int Written = 0;
};

/// main calls parse and read, and parse calls lex; idle is never called.
DumpText sampleDump(const std::string &ProcessFields = "");

Choices rankedBy(Metric M);
Recording recordingOf(const DumpText &Dump);
Profile profileOf(const DumpText &Dump, const Choices &Chosen = {});
const Function &functionNamed(const Profile &P, const std::string &Name);

/// The first line of \p Text that holds \p Part, with single spaces and no
/// bars.
std::string lineWith(const std::string &Text, const std::string &Part);

} // namespace dwell::test

#endif
