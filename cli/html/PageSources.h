// The source that a page carries. A page may be shared, so that is only the
// text of the functions that ran, and never what stands around them.

#ifndef DWELL_CLI_HTML_PAGESOURCES_H
#define DWELL_CLI_HTML_PAGESOURCES_H

#include "cli/model/Profile.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

#include <map>

namespace dwell {

struct SourceOptions {
  bool IsWanted = true;
  std::string Root;
};

struct PageFile {
  std::string Path;
  /// The path that the file was read from, or empty if it was not read.
  std::string FoundAt;
  /// Says why the text is missing or unchecked. It is empty if all is
  /// well.
  std::string Problem;
  /// The text by line number. It has no control characters except tabs.
  std::map<unsigned, std::string> Text;
};

class PageSources {
public:
  /// Lists the files of \p Functions, and reads none.
  explicit PageSources(llvm::ArrayRef<const Function *> Functions);
  /// Reads the source of the functions of \p P that \p HasRun. \p P must
  /// outlive this object.
  PageSources(const Profile &P, const std::vector<bool> &HasRun,
              const SourceOptions &Options);

  const std::vector<PageFile> &files() const { return Files; }
  /// Returns the index of \p Path in files(), or -1 if it is not there.
  int indexOf(llvm::StringRef Path) const;
  /// Returns 0 if the page does not hold the function's source.
  unsigned lastLineOf(const Function &F) const { return LastLines.lookup(&F); }

private:
  struct FileUse;

  PageFile &fileAt(llvm::StringRef Path);
  void read(const FileUse &Use, llvm::StringRef Root, PageFile &File);

  std::vector<PageFile> Files;
  llvm::StringMap<int> Indexes;
  llvm::DenseMap<const Function *, unsigned> LastLines;
};

} // namespace dwell

#endif
