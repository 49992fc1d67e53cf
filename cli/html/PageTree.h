// The contexts, lines and samples that the parts of a page refer to, without
// their amounts. page/analysis/recording.js gives the types of what is written.

#ifndef DWELL_CLI_HTML_PAGETREE_H
#define DWELL_CLI_HTML_PAGETREE_H

#include "cli/analysis/Summarise.h"
#include "cli/html/PageParts.h"
#include "cli/html/PageSources.h"

#include "llvm/Support/JSON.h"

namespace dwell {

class PageTree {
public:
  /// \p Tables holds the sites, places and paths of \p Parts, and must outlive
  /// the tree.
  PageTree(const Recording &Tables, const PageParts &Parts);

  const Track &sum() const { return Sum; }
  /// Its figures mean nothing.
  const Profile &profile() const { return Base.Bare; }
  /// For each function of the profile, whether some choices give it a row or
  /// lines. The page has only those.
  const std::vector<bool> &shown() const { return Shown; }

  /// These return the rows and the samples of a part as sum() numbers its rows.
  std::vector<uint32_t> rowsOf(const Track &Part) const;
  std::vector<Sample> samplesOf(const Track &Part) const;
  /// The same for the samples inside phases, each with its path of phases.
  std::pair<std::vector<Sample>, std::vector<uint32_t>>
  samplesInPhasesOf(const Track &Part) const;
  /// Returns the position of one of those samples among the page's.
  uint32_t indexOf(const Sample &S) const;
  /// Returns the position of a site's function in the page, or -1.
  int64_t functionOf(uint32_t SiteIndex) const;

  void writeFields(llvm::json::OStream &J, const PageSources &Sources) const;

private:
  struct Stack {
    std::vector<uint32_t> Inside;
    /// Each is a function and its sampled line, or NoIndex for the line.
    std::vector<std::pair<uint32_t, uint32_t>> Levels;
    bool IsKernel = false;
  };

  Sample inContext(Sample S) const;
  void addSamples(const PageParts &Parts);
  void addStacks();
  void addUnseen();
  void numberFunctions();
  void writeRows(llvm::json::OStream &J, const PageSources &Sources) const;
  void writeSamples(llvm::json::OStream &J, const PageSources &Sources) const;
  void writePhases(llvm::json::OStream &J) const;

  const PhasePaths &Paths;
  Track Sum;
  Skeleton Base;
  SampleSums Samples;
  std::vector<Stack> Stacks;
  /// It is NoIndex for a sample that fell in the probes.
  std::vector<uint32_t> StackOfSample;
  /// The function that stands for the time in a call that was not seen.
  uint32_t Unseen = NoIndex;
  std::vector<bool> Shown;
  /// Each function's position in the page, or -1.
  std::vector<int64_t> Numbers;
};

} // namespace dwell

#endif
