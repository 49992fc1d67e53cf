// Which sampled functions and lines `dwell lines` shows.

#ifndef DWELL_CLI_VIEW_LISTINGCHOICE_H
#define DWELL_CLI_VIEW_LISTINGCHOICE_H

#include "cli/analysis/SampledSource.h"
#include "cli/view/Frame.h"
#include "cli/view/Listing.h"

namespace dwell {

struct LinesOptions {
  std::string SourceRoot;
  /// The most sampled functions to show, or 0 for all.
  uint64_t Top = 0;
  /// The least share of the whole that a sampled function or line must have.
  double ThresholdPercent = 0;
  /// The user named the functions, so a library's is shown even without source.
  bool AreNamed = false;

  /// Whether \p Ns of CPU time reaches the threshold.
  bool isHot(const Profile &P, uint64_t Ns) const;
};

/// Returns those of \p Sampled to show, with the listings to show, and notes
/// the rest. They keep their order, but the user's own come before those of
/// system headers.
///
/// A function weighs its inclusive time less its largest call to another that
/// could be listed. So the links of a chain weigh little, and a function that
/// works, or divides its time among calls, weighs much. One that no such
/// function calls, like `main`, weighs all of its inclusive time. Its share of
/// the work counts if that is more, and alone where work ranks. Its share of
/// the calls made can pass the threshold too.
std::vector<SampledFunction>
chooseListings(const Profile &P, llvm::ArrayRef<SampledFunction> Sampled,
               const std::vector<bool> &Chosen, const LinesOptions &Options,
               Sources &Files, Footnotes &Notes);

} // namespace dwell

#endif
