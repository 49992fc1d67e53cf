// What `dwell export --format json` prints, with look-ups for tests. Times are
// in milliseconds. A look-up throws if its row is missing, so that a mistyped
// name cannot pass as zero. Use has() and its like to expect no row.

#ifndef DWELL_TEST_SUPPORT_PROFILE_H
#define DWELL_TEST_SUPPORT_PROFILE_H

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace dwell::test {

/// The row of what ran outside profiled functions.
inline constexpr char NoFunction[] = "(no profiled function)";

/// The calls of a row for which the export has null.
inline constexpr int64_t Uncounted = -1;

struct Row {
  /// For a phase, its path with slashes between the names.
  std::string Name;
  std::string Kind;
  std::string File;
  int64_t Line = 0;
  /// For a line, its hits.
  int64_t Calls = 0;
  double Self = 0;
  double Inclusive = 0;
  double External = 0;
  double SelfCpu = 0;
  double InclusiveCpu = 0;
  /// Only an inside row has one.
  std::string Module;
  double Blocking = 0;
  int64_t Allocs = 0, AllocBytes = 0, LiveBytes = 0, PeakBytes = 0;
  /// Only a timed function has these.
  double Min = 0, Median = 0, P99 = 0, Max = 0;
  double SelfNoCore = 0;
  int64_t Work = 0, InclusiveWork = 0;
};

struct SlowCall {
  std::string Name, Subject;
  double Duration = 0;
  bool IsOpen = false;
  /// Each has its name and its self time in the call.
  std::vector<Row> Functions;

  /// It is 0 for a function that the call did not run.
  double selfOf(const std::string &Function) const;
};

struct Context {
  std::optional<size_t> Parent;
  size_t Function = 0;
  int64_t Calls = 0;
  double Inclusive = 0;
  int64_t Work = 0;
};

struct Sample {
  size_t Context = 0;
  std::string Module;
  /// For the kernel's work, "fault" or "system call".
  std::string Cause;
  int64_t Count = 0;
  double Cpu = 0;
  /// The name, file and line of the innermost frame.
  Row Innermost;
};

struct Profile {
  std::vector<Row> Functions;
  std::vector<Context> Contexts;
  std::vector<Row> Lines;
  std::vector<Row> SourceLines;
  std::vector<Sample> Samples;
  std::vector<Row> Phases;
  std::vector<Row> Subjects;
  std::map<std::string, int64_t> Counters;
  std::vector<SlowCall> Slowest;
  double Wall = 0;
  double Unattributed = 0;
  /// dwell's own CPU time, and the kernel's figure for all threads.
  double Overhead = 0, ThreadsCpu = 0;
  /// Each warning is on a line of its own. That of waits for a core is left
  /// out, since it depends on the machine's load.
  std::string Warnings;
  /// The reason of the last process that took no samples, if there is one.
  std::string WhyNoSamples;

  /// Throws if the figures do not add up, so that every test checks that.
  static Profile parse(const std::string &Json);

  /// A name may leave out a C++ function's parameters.
  std::vector<Row> functions(const std::string &Name) const;
  Row function(const std::string &Name) const;
  std::vector<Row> functionsStartingWith(const std::string &Start) const;
  bool has(const std::string &Name) const;
  /// Sums the calls of all functions with this name.
  int64_t calls(const std::string &Name) const;

  /// Sums over the contexts that end in a path such as "parse/next". A leading
  /// slash ties the path to a thread's root.
  int64_t callsAt(const std::string &Path) const;
  double inclusiveAt(const std::string &Path) const;
  int64_t workAt(const std::string &Path) const;
  bool hasContext(const std::string &Path) const;

  /// Returns the row of the source line that ends in "// [Tag]".
  Row line(const std::string &Tag) const;
  /// Throws if the tag is in none of the files that are profiled by line.
  bool hasLine(const std::string &Tag) const;

  /// Like line(), but among the lines that samples give any build. The tag must
  /// be in one function.
  Row sourceLine(const std::string &Tag) const;
  bool hasSourceLine(const std::string &Tag) const;

  /// Sums the samples of the contexts that end in \p Path. With \p Module, only
  /// those count whose module or cause contains it.
  double sampledAt(const std::string &Path,
                   const std::string &Module = "") const;
  /// How many samples those are. An empty \p Path stands for all contexts.
  int64_t countSamplesAt(const std::string &Path) const;
  /// Sums the samples on the source line that ends in "// [Tag]".
  double sampledOn(const std::string &Tag) const;

  /// The calls of one timed function or phase, longest first.
  std::vector<SlowCall> slowest(const std::string &Name) const;

  Row phase(const std::string &Path) const;
  Row subject(const std::string &Name) const;
};

} // namespace dwell::test

#endif // DWELL_TEST_SUPPORT_PROFILE_H
