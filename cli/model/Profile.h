// What every view and exporter reads: the figures of one or more dumps, added
// up, less probe cost, with inclusive and external time derived. Plain data.
//
// Strings are valid UTF-8 but come from users' programs, so they may hold
// control characters or markup. Any sum of calls or of self times fits int64_t.

#ifndef DWELL_CLI_MODEL_PROFILE_H
#define DWELL_CLI_MODEL_PROFILE_H

#include "cli/model/Choice.h"
#include "cli/model/Figures.h"
#include "cli/model/LineWork.h"
#include "cli/model/Places.h"
#include "cli/model/Process.h"
#include "cli/model/SourceDigests.h"
#include "cli/model/Timing.h"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace dwell {

/// The name of the inside row for the kernel's work, and of its module.
inline constexpr char KernelName[] = "[kernel]";
/// The name of the inside row that stands for the frames which were not found.
inline constexpr char CutShortName[] = "[cut short]";

enum class FunctionKind : uint8_t {
  Function,
  External,
  /// These two are found by samples. They have time and no calls.
  Inlined,
  Library,
};

struct Function : Figures {
  std::string Symbol;
  /// The fully demangled name. common/names/Names.h shortens it.
  std::string Name;
  /// File is empty and Line is 0 where they are unknown.
  std::string File;
  unsigned Line = 0;
  /// The last line of its definition, or 0 where the dump does not say.
  unsigned EndLine = 0;
  FunctionKind Kind = FunctionKind::Function;
  /// The digest of File, if a prefix map changed its path.
  std::string Md5;
  /// The path of the first module that defines it, or that an inside row was
  /// found in. It is empty where that is unknown.
  std::string Module;
  /// It tells Module from other builds at that path.
  uint64_t ModuleHash = 0;
  /// The file is part of its identity, as for a `static` function.
  bool IsLocal = false;
  /// dwell_site_for made it, so the symbol is free text and the file need not
  /// be a path.
  bool IsDynamic = false;
  /// Only samples give it the time of some of its calls.
  bool HasBriefPath = false;
  /// It was built with --dwell-count=work.
  bool CountsWork = false;
  /// Some of its calls lie below (unknown path), as all do if it is only
  /// counted.
  bool HasUnknownPaths = false;
  /// Some context names it. Otherwise it was compiled and never called.
  bool IsUsed = false;
  /// --hide took its row, so it may have been called although it is not used.
  bool IsHidden = false;
  /// The inclusive amounts of the external calls that it made itself.
  Amounts External;
  /// An index in Profile::Timings if it is timed and was called.
  uint32_t Timing = NoIndex;

  bool isExternal() const { return Kind == FunctionKind::External; }
  bool isInside() const { return Kind >= FunctionKind::Inlined; }
  const char *kindName() const {
    constexpr const char *Names[] = {"function", "external", "inlined",
                                     "library"};
    return Names[static_cast<unsigned>(Kind)];
  }
};

/// One path of calls, merged over threads. It includes the amounts of its
/// function's lines.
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

/// A line that samples found running or making a call. Its self figures are the
/// CPU time in its own instructions and in system headers inlined there, and it
/// has no hits. Its inclusive time adds all else that was inlined on it, the
/// functions that it called and their waits, once under recursion. Line is 0
/// for code that belongs to no one line.
///
/// A line on which work was counted is one too, with or without samples. Its
/// inclusive work holds what was inlined on it, but not the work of its
/// callees, which is not counted by calling line.
struct SampledLine : SourceLine {
  /// The profiled or library function whose code this is. It differs from
  /// Function where that was inlined into it.
  uint32_t Host = NoIndex;
  /// The calls that it and all that was inlined on it made. They are counted
  /// only with work.
  uint64_t CallsMade = 0;
};

/// The part of a sampled line's inclusive time that lies in one function, which
/// it called or which was inlined on it. Only inclusive figures are filled in.
struct SampledCall : Figures {
  /// An index in Profile::SampledLines.
  uint32_t Line = NoIndex;
  uint32_t Callee = NoIndex;
};

/// The part of a function's self time that lies in one inside function, which
/// is inlined there or is a library function that its code called.
struct InsideShare {
  uint32_t Function = NoIndex;
  uint32_t Inside = NoIndex;
  /// It includes all that is inside Inside, but not the kernel's work.
  uint64_t CpuNs = 0;
  uint64_t Samples = 0;
  /// For the kernel, the part that was page faults and interrupts. The rest was
  /// system calls.
  uint64_t FaultNs = 0;
  /// How many inside functions lie between the two, at most.
  unsigned Depth = 0;
};

/// The calls that one line made to one function.
struct LineCall {
  uint32_t Line = NoIndex;
  uint32_t Callee = NoIndex;
  uint64_t Calls = 0;
  /// A recursive call is not counted twice.
  Amounts Inclusive;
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
  /// What was counted in it, or in a phase inside it. Only work and the
  /// metrics of the heap are filled in.
  Amounts Inclusive{};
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
  /// Includes the functions that were never called, and the inside functions
  /// that samples found, whether or not they have rows.
  std::vector<Function> Functions;
  /// Parents come before their children; there is no other order.
  std::vector<Context> Contexts;
  /// Sorted by file and line. Lines that were never hit are included.
  std::vector<SourceLine> Lines;
  std::vector<LineCall> LineCalls;
  /// analysis/CompiledSource.h looks a line's file up.
  std::shared_ptr<const SourceDigests> Sources =
      std::make_shared<SourceDigests>();
  /// The fields up to CutShortNs are filled in only if Choices::UsesSamples or
  /// UsesWorkByLine was set. A sample's context is an inside row only where
  /// --focus made that a root, and its time is its part of that context's.
  std::vector<Sample> Samples;
  /// Their times are as they were taken. They need Choices::NeedsAllContexts,
  /// and so does the part of a line's inclusive time that rests on them.
  std::vector<Sample> CallSamples;
  /// Each context's own work by line, if Choices::UsesWorkByLine was set. It
  /// adds up to that context's with its inside rows', or to less where a dump
  /// has no lines. Its contexts are never inside rows, unless
  /// --focus made one a root.
  std::vector<LineWork> WorkByLine;
  std::shared_ptr<const PlaceTable> Places;
  /// Sorted by host, function, file and line.
  std::vector<SampledLine> SampledLines;
  /// Sorted by line and callee.
  std::vector<SampledCall> SampledCalls;
  std::vector<InsideShare> InsideShares;
  /// The time that the samples stood for when they were taken, and the part of
  /// it in those whose stacks were cut short.
  int64_t SampledNs = 0;
  int64_t CutShortNs = 0;
  /// Parents come before their children.
  std::vector<Phase> Phases;
  /// The timed functions in their order, and then all phases in theirs.
  std::vector<Timing> Timings;
  /// Sorted by time, the longest first.
  std::vector<Subject> Subjects;
  /// Sorted by name.
  std::vector<Counter> Counters;
  std::vector<Process> Processes;
  /// Threads of one name are summed. The list is sorted by name.
  std::vector<Thread> Threads;
  /// The warnings in the dumps, and those that analysis/Warnings.h derives.
  std::vector<std::string> Warnings;
  ChoiceList ChoicesInForce;

  /// The processes' measured time, added up.
  uint64_t WallNs = 0;
  /// The sum of all self amounts. With several threads its wall time exceeds
  /// WallNs.
  Amounts Total;
  /// The live bytes of the contexts in which those are above zero.
  int64_t GrownBytes = 0;
  /// The evidence for the total wall time.
  Evidence TotalEvidence;
  uint64_t Looks = 0;
  /// The CPU time that dwell used in the threads, and that no row has. Older
  /// dumps do not say.
  std::optional<uint64_t> OverheadNs;
  /// The time outside all phases, counted for the threads that began a phase.
  uint64_t UnattributedNs = 0;
  /// Probe cost has not been taken off.
  bool IsRaw = false;
  /// Inside rows have taken their time from the contexts above them.
  bool ShowsInside = false;
  /// None of the programs was built with probes, so inside rows are shown.
  bool LacksProbes = false;
  /// Some code that ran was built with --dwell-count=functions.
  bool HasUnknownPaths = false;
  /// The metrics that the dumps hold, in the table's order.
  MetricList Metrics{metric::Calls, metric::Wall};
  /// The metric that orders rows, sizes frames and fills exports of one figure.
  Metric Ranking = metric::Wall;

  /// Returns the names of a phase and of those around it, outermost first.
  std::vector<std::string> pathOf(uint32_t PhaseIndex) const {
    std::vector<std::string> Names;
    for (; PhaseIndex != NoIndex; PhaseIndex = Phases[PhaseIndex].Parent)
      Names.push_back(Phases[PhaseIndex].Name);
    return {Names.rbegin(), Names.rend()};
  }

  bool has(Metric M) const {
    return std::find(Metrics.begin(), Metrics.end(), M) != Metrics.end();
  }

  /// What a percentage of \p M refers to. The total of live bytes would not do,
  /// since over a span of time it may be zero or less.
  int64_t wholeOf(Metric M) const {
    return M == metric::LiveBytes ? GrownBytes : Total[M];
  }

  bool hasChoice(llvm::StringRef Option) const {
    return std::any_of(ChoicesInForce.begin(), ChoicesInForce.end(),
                       [&](const Choice &C) { return C.Option == Option; });
  }

  /// The metrics less two, unless they rank: blocking if it is zero, and the
  /// time without a core.
  MetricList metricsWorthShowing() const {
    MetricList Shown;
    for (const Metric M : Metrics)
      if (M == Ranking ||
          (M != metric::NoCore && (M != metric::Blocking || Total[M] != 0)))
        Shown.push_back(M);
    return Shown;
  }

  /// The metrics that get columns of their own, beside the ranking one and
  /// calls. Those of the heap go with each other, and so do times. Work goes
  /// with times, but stands alone where it ranks, so that all figures repeat.
  MetricList otherMetrics() const {
    MetricList Others;
    if (Ranking == metric::Work)
      return Others;
    for (const Metric M : Metrics)
      if (M != Ranking && M != metric::Calls && M != metric::NoCore &&
          isOfHeap(M) == isOfHeap(Ranking))
        Others.push_back(M);
    return Others;
  }
};

} // namespace dwell

#endif
