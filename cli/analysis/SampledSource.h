// The lines of a profile that have samples or work, arranged as they are
// listed.

#ifndef DWELL_CLI_ANALYSIS_SAMPLEDSOURCE_H
#define DWELL_CLI_ANALYSIS_SAMPLEDSOURCE_H

#include "cli/model/Profile.h"

namespace dwell {

/// The time of sampled lines: the ranking metric if samples give it, or else
/// wall time.
Metric metricOfLines(const Profile &P);

/// Whether lines have work, and no times worth ranking by: there are no line
/// probes, and the run was too short for samples or took none.
bool hasOnlyWorkOnLines(const Profile &P);

/// Returns the calls that all lines made.
uint64_t callsMadeIn(const Profile &P);

struct ListedLine : SampledLine {
  /// What it called, and what was inlined on it, folded or not.
  llvm::ArrayRef<SampledCall> Calls;
};

/// The sampled lines that one function has in one file, within one host.
struct SampledListing {
  uint32_t Function = NoIndex;
  /// In order. There is at least one, and none is numbered 0.
  std::vector<ListedLine> Lines;
  /// The CPU time in these lines' own instructions.
  uint64_t SelfNs = 0;
  /// The sum of their inclusive amounts of metricOfLines, within the host's.
  int64_t InclusiveNs = 0;
  /// The work in these lines' own instructions, and that with all that was
  /// inlined on them.
  uint64_t SelfWork = 0;
  uint64_t Work = 0;
};

/// A profiled or library function that samples found on the stack, or whose
/// lines have work.
struct SampledFunction {
  uint32_t Function = NoIndex;
  /// Its inclusive amount of metricOfLines.
  int64_t InclusiveNs = 0;
  /// The part of that which no line has. Under recursion it may be more.
  int64_t UnknownNs = 0;
  /// Its own CPU time, including all that is inside it.
  uint64_t OwnNs = 0;
  /// The parts of that which lie in library functions, in the kernel, and in
  /// instructions that the line tables give to no one line.
  uint64_t LibraryNs = 0;
  uint64_t KernelNs = 0;
  uint64_t NoLineNs = 0;
  /// Its own work, including all that is inside it, and the part of that which
  /// has a line.
  uint64_t Work = 0;
  uint64_t WorkOnLines = 0;
  /// The calls that its code made. They are counted only with work.
  uint64_t CallsMade = 0;
  /// The library function with the most of LibraryNs.
  const InsideShare *ChiefLibrary = nullptr;
  /// Samples fell in its own code, and no line is known for any of them.
  bool LacksLineTables = false;
  /// It has line probes, so its own lines are not among the listings.
  bool HasProbes = false;
  /// Its own lines, then those of the functions inlined into it, the costliest
  /// first.
  std::vector<SampledListing> Listings;
};

/// The greatest inclusive amount comes first, or where work ranks the greatest
/// own work. A function that was inlined from a system header counts for the
/// calling line, and has a listing only if it is among those \p AskedFor, which
/// may be empty. The result refers to \p P.
std::vector<SampledFunction>
sampledFunctionsOf(const Profile &P, const std::vector<bool> &AskedFor);

/// Returns a sentence on the part of \p F's time that is not its lines' own
/// work, or nothing if that is little.
std::string describeRest(const Profile &P, const SampledFunction &F);

/// Returns a sentence on the part of \p F's inclusive time that no line has, or
/// nothing if that is little.
std::string describeUnknown(const Profile &P, const SampledFunction &F);

/// The same for its own work.
std::string describeUnknownWork(const SampledFunction &F);

} // namespace dwell

#endif
