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
  /// \p Tables holds the sites and places of \p Parts.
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
  /// Returns the position of one of those samples among the page's.
  uint32_t indexOf(const Sample &S) const;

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
  void numberFunctions();
  void writeRows(llvm::json::OStream &J, const PageSources &Sources) const;
  void writeSamples(llvm::json::OStream &J, const PageSources &Sources) const;

  Track Sum;
  Skeleton Base;
  SampleSums Samples;
  std::vector<Stack> Stacks;
  /// It is NoIndex for a sample that fell in the probes.
  std::vector<uint32_t> StackOfSample;
  std::vector<bool> Shown;
  /// Each function's position in the page, or -1.
  std::vector<int64_t> Numbers;
};

} // namespace dwell

#endif
