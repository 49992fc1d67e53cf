// Where functions are in the source, and what their files hold.
//
// A file has two paths. Sites record the one that prefix maps leave, so that an
// object does not depend on where it was built. The file is read by the other.

#ifndef DWELL_PASS_SUPPORT_SOURCEFILES_H
#define DWELL_PASS_SUPPORT_SOURCEFILES_H

#include <map>
#include <memory>
#include <optional>

#include "llvm/Support/MemoryBuffer.h"

#include "pass/support/Compiler.h"

namespace llvm {
class DIFile;
class Function;
class Module;
} // namespace llvm

namespace dwell {

class SourceFile {
public:
  SourceFile(std::string Path, std::string Spelling);

  /// Neither path holds "." or "..", unless it starts with the latter.
  const std::string Path, RealPath;
  /// The real path with its dots. Only this one is sure to lead to the file,
  /// because a ".." may follow a link.
  const std::string Spelling;

  bool isMapped() const { return Path != RealPath; }
  /// These two read the file once. They are empty if it cannot be read.
  const std::string &digest();
  const std::vector<llvm::StringRef> &lines();

private:
  const llvm::MemoryBuffer *contents();

  std::optional<std::unique_ptr<llvm::MemoryBuffer>> Contents;
  std::string Digest;
  std::vector<llvm::StringRef> Lines;
};

class SourceFiles {
public:
  SourceFiles(const llvm::Module &M, const Compiler &Host);

  SourceFile &get(const llvm::DIFile &File);
  /// Without line information, a definition is in the file compiled.
  SourceFile &of(const llvm::Function &F);

private:
  std::string mapped(llvm::StringRef Path) const;
  std::vector<std::string> originsOf(llvm::StringRef Path) const;
  std::string realPathOf(const llvm::DIFile &File) const;
  SourceFile compiledFile(llvm::StringRef Name) const;

  const Compiler &Host;
  /// The working folder, and what is recorded for it.
  std::string Here, ShownHere;
  SourceFile Compiled;
  std::map<const llvm::DIFile *, SourceFile> Files;
};

} // namespace dwell

#endif
