// A scratch folder in which a test types commands as a user would.
//
// On PATH, dwell's bin/ comes first and that of its LLVM second, so `clang` and
// `opt` are the matching ones. $PREFIX is the build tree and $SOURCE the
// checkout. No DWELL_* setting is inherited.
//
// A failure after which the test cannot go on is thrown as an exception, which
// GoogleTest reports.

#ifndef DWELL_TEST_SUPPORT_SANDBOX_H
#define DWELL_TEST_SUPPORT_SANDBOX_H

#include "test/support/Profile.h"

#include <map>
#include <string>
#include <vector>

/// Starts a command, and keeps it to the last core that the test may use.
#define ON_ONE_CORE "taskset -c $(taskset -cp $$ | grep -oE '[0-9]+$') "

namespace dwell::test {

struct Finished {
  /// As in a shell, a killed command's status is 128 plus the signal's number.
  int Status = 0;
  std::string Out;
  std::string Err;
};

class Sandbox {
public:
  Sandbox();
  /// Removes the folder, unless the test failed: then it says where it is.
  ~Sandbox();
  Sandbox(const Sandbox &) = delete;
  Sandbox &operator=(const Sandbox &) = delete;

  const std::string &path() const { return Path; }
  void set(const std::string &Variable, const std::string &Value);
  /// The limit on each script exists only to end a hang. It must be far more
  /// than the script takes on a busy machine.
  void setTimeLimit(int Seconds) { TimeLimit = Seconds; }

  /// Writes a file, and creates its parent folders if they are missing.
  void write(const std::string &Name, const std::string &Text) const;
  std::string read(const std::string &Name) const;

  /// Runs \p Script with bash, which goes on after a command that fails.
  Finished attempt(const std::string &Script) const;
  /// Runs \p Script with bash, and throws when one of its commands fails.
  Finished run(const std::string &Script) const;
  /// Whether all of the space-separated \p Programs are on PATH.
  bool has(const std::string &Programs) const;

  /// The relative paths of all dumps below the folder, sorted.
  std::vector<std::string> dumps() const;
  /// The sum of those dumps, as `dwell export` gives it with \p Options.
  Profile profile(const std::string &Options = "") const;

private:
  std::string Root;
  std::string Path;
  std::map<std::string, std::string> Environment;
  int TimeLimit = 120;
};

/// Throws if the file cannot be read.
std::string readFile(const std::string &Path);

} // namespace dwell::test

#endif // DWELL_TEST_SUPPORT_SANDBOX_H
