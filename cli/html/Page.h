// The page of `dwell html`: the files of page/, with the dumps' rows in it as
// JSON. It applies choices itself, by the rules of cli/analysis.

#ifndef DWELL_CLI_HTML_PAGE_H
#define DWELL_CLI_HTML_PAGE_H

#include "cli/html/PageParts.h"
#include "cli/html/PageTree.h"

#include "llvm/Support/raw_ostream.h"

namespace dwell {

/// It refers to all that it is made of, which must outlive it.
class Page {
public:
  /// \p Whole is the profile of all \p Parts, whose sites and places are in
  /// \p Tables.
  Page(const Profile &Whole, const Recording &Tables, const PageParts &Parts,
       const SourceOptions &Options);

  const PageSources &sources() const { return Sources; }

  /// The controls open on the metric that ranks, and on what is \p Chosen of
  /// paths and inside rows.
  void write(const Choices &Chosen, llvm::raw_ostream &OS) const;

private:
  void writeRecording(llvm::json::OStream &J) const;

  const Profile &Whole;
  const Recording &Tables;
  const PageParts &Parts;
  PageTree Tree;
  PageSources Sources;
};

} // namespace dwell

#endif
