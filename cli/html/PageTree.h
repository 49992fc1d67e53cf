// The contexts, lines and samples that the parts of a page refer to, without
// their amounts. page/analysis/recording.js gives the types of what is written.

#ifndef DWELL_CLI_HTML_PAGETREE_H
#define DWELL_CLI_HTML_PAGETREE_H

#include "cli/analysis/Summarise.h"
#include "cli/html/PageParts.h"
#include "cli/html/PageSamples.h"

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

  /// Returns the index in sum() of each row of \p Part.
  std::vector<uint32_t> rowsOf(const Track &Part) const;
  uint32_t contextOf(uint32_t Row) const { return Base.ContextOfRow[Row]; }
  const PageSamples &samples() const { return Samples; }
  /// Adds up samples of the rows of sum() by context, in a profile's order.
  /// Call samples are left out.
  std::vector<Sample> inContexts(llvm::ArrayRef<Sample> OfRows) const;
  std::vector<LineWork> inContexts(llvm::ArrayRef<LineWork> OfRows) const;
  Sample inContext(Sample OfRows) const;
  /// Returns the position of a site's function in the page, or -1.
  int64_t functionOf(uint32_t SiteIndex) const;

  void writeFields(llvm::json::OStream &J, const PageSources &Sources) const;

private:
  /// Returns the profile, with the samples and the lines' work of \p Parts.
  Profile &addPlaces(const Recording &Tables, const PageParts &Parts);
  void addUnseen();
  /// Returns the function of the profile if that is an await, or else NoIndex.
  uint32_t awaitOf(const Row &R) const;
  void numberFunctions();
  void writeRows(llvm::json::OStream &J, const PageSources &Sources) const;
  void writePhases(llvm::json::OStream &J) const;

  const PhasePaths &Paths;
  Track Sum;
  Skeleton Base;
  PageSamples Samples;
  /// The function that stands for the time in a call that was not seen.
  uint32_t Unseen = NoIndex;
  std::vector<bool> Shown;
  /// Each function's position in the page, or -1.
  std::vector<int64_t> Numbers;
};

} // namespace dwell

#endif
