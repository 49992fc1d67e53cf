// The source that a page carries: the used functions' text, not whole files.

#ifndef DWELL_CLI_HTML_PAGESOURCES_H
#define DWELL_CLI_HTML_PAGESOURCES_H

#include "cli/model/Profile.h"

#include "llvm/ADT/StringMap.h"

#include <map>

namespace dwell {

struct SourceOptions {
  bool IsWanted = true;
  std::string Root;
};

/// Lines First to Last of a function's file; 0 if there are none.
struct Excerpt {
  unsigned First = 0;
  unsigned Last = 0;
};

struct PageFile {
  std::string Path;
  /// Where it was read, if it was.
  std::string FoundAt;
  /// Why its text is missing or may mislead, or nothing.
  std::string Problem;
  /// Printable but for tabs, by line number.
  std::map<unsigned, std::string> Text;
};

class PageSources {
public:
  PageSources(const Profile &P, const SourceOptions &Options);

  const std::vector<PageFile> &files() const { return Files; }
  /// -1 for an unknown file.
  int indexOf(llvm::StringRef Path) const;
  Excerpt excerptOf(size_t Function) const { return Excerpts[Function]; }

private:
  std::vector<PageFile> Files;
  llvm::StringMap<int> Indexes;
  std::vector<Excerpt> Excerpts;
};

} // namespace dwell

#endif
