// What every view and exporter reads: the figures of one or more dumps, added
// up, less probe cost, with inclusive and external time derived. Plain data.
//
// Strings are valid UTF-8 but come from users' programs, so they may hold
// control characters or markup. Any sum of calls or of self times fits int64_t.

#ifndef DWELL_CLI_MODEL_PROFILE_H
#define DWELL_CLI_MODEL_PROFILE_H

#include "cli/model/Figures.h"
#include "cli/model/Process.h"

#include <cstdint>
#include <string>
#include <vector>

namespace dwell {

/// The index of nothing: the parent of a root, or the caller of one.
inline constexpr uint32_t NoIndex = UINT32_MAX;

struct Function : Figures {
  std::string Symbol;
  /// Demangled in full. support/Names.h shortens it.
  std::string Name;
  /// Empty and 0 where unknown.
  std::string File;
  unsigned Line = 0;
  bool IsExternal = false;
  /// The file is part of its identity, as for a `static` function.
  bool IsLocal = false;
  /// Made by dwell_site_for: the symbol is free text, and the file need not be
  /// a path.
  bool IsDynamic = false;
  /// Some context names it. Otherwise it was compiled and never called.
  bool IsUsed = false;
  uint64_t ExternalNs = 0;
};

/// One path of calls, merged over threads. Lines are folded into it.
struct Context : Figures {
  uint32_t Parent = NoIndex;
  uint32_t Function = NoIndex;
};

/// A line of one function. Its self time is part of the function's.
struct SourceLine : Figures {
  uint32_t Function = NoIndex;
  std::string File;
  unsigned Line = 0;
  /// The file's digest when it was compiled, or empty.
  std::string Md5;
};

/// The calls that one line made to one function.
struct LineCall {
  uint32_t Line = NoIndex;
  uint32_t Callee = NoIndex;
  uint64_t Calls = 0;
  /// Counted once under recursion.
  uint64_t InclusiveNs = 0;
};

struct Phase {
  uint32_t Parent = NoIndex;
  std::string Name;
  uint64_t Calls = 0;
  uint64_t InclusiveNs = 0;
  uint64_t MinNs = 0;
  uint64_t MedianNs = 0;
  uint64_t P99Ns = 0;
  uint64_t MaxNs = 0;
};

struct Subject {
  std::string Name;
  uint64_t Calls = 0;
  uint64_t InclusiveNs = 0;
};

struct Counter {
  std::string Name;
  int64_t Value = 0;
};

struct Profile {
  /// Unused ones included.
  std::vector<Function> Functions;
  /// Parents come before their children; there is no other order.
  std::vector<Context> Contexts;
  /// By file and line. Lines that were never hit are included.
  std::vector<SourceLine> Lines;
  std::vector<LineCall> LineCalls;
  /// Parents come before their children.
  std::vector<Phase> Phases;
  /// Longest first.
  std::vector<Subject> Subjects;
  /// By name.
  std::vector<Counter> Counters;
  std::vector<Process> Processes;
  /// Summed by name, in order of name.
  std::vector<Thread> Threads;
  /// The runtime's, and those that follow from the figures.
  std::vector<std::string> Warnings;

  /// The processes' measured time, added up.
  uint64_t WallNs = 0;
  /// All self time, which percentages are of. With threads it exceeds WallNs.
  uint64_t TotalNs = 0;
  uint64_t TotalCalls = 0;
  /// What all self time rests on.
  Evidence TotalEvidence;
  uint64_t Ticks = 0;
  /// Time in no phase, of the threads that began one.
  uint64_t UnattributedNs = 0;
  /// Probe cost has not been taken off.
  bool IsRaw = false;
};

} // namespace dwell

#endif
