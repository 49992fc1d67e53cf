// The data that every page holds: its metrics, functions and files.
// page/base/data.js gives the types of what is written here.

#ifndef DWELL_CLI_HTML_PAGENAMES_H
#define DWELL_CLI_HTML_PAGENAMES_H

#include "cli/html/PageSources.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/JSON.h"

namespace dwell {

/// The values that a page's controls start with, by the name of the control.
using OpeningSettings = std::map<std::string, std::vector<std::string>>;

/// The page refers to metrics and functions by their positions in these lists.
struct PageNames {
  MetricList Metrics;
  std::vector<const Function *> Functions;
  /// One for each function.
  std::vector<std::string> Labels;
  OpeningSettings Opening;
  /// The modules whose library functions are shown as the reader's own.
  llvm::StringSet<> OwnModules{};

  void write(llvm::json::OStream &J, const PageSources &Sources) const;
  /// Writes the further names by which a glob can match each function.
  void writeSpellings(llvm::json::OStream &J) const;
};

} // namespace dwell

#endif
