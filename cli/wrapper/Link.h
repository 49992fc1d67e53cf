// A link that clang is about to run, and the flags that add the runtime to it.

#ifndef DWELL_CLI_WRAPPER_LINK_H
#define DWELL_CLI_WRAPPER_LINK_H

#include "cli/wrapper/Request.h"

namespace dwell {

class Link {
public:
  /// \p Command is the linker's, as clang would run it for \p Asked.
  Link(const Toolchain &Tools, const Request &Asked, Flags Command);

  LinkKind kind() const { return Kind; }
  bool isProgram() const;

  /// If the link makes a program in which libc is absent or never started, so
  /// that the runtime cannot work, returns the option that causes this.
  /// Otherwise the result is empty.
  llvm::StringRef optionThatOmitsLibc() const;

  /// The flags for clang that go before the user's, and after them.
  Flags leadingFlags() const;
  Flags trailingFlags() const;

private:
  bool has(llvm::ArrayRef<llvm::StringRef> Words) const;
  Flags valuesOf(llvm::StringRef Option) const;
  bool isLinker(llvm::StringRef Name) const;
  bool endsWithCxxLibrary() const;
  HeapWraps heapWraps() const;
  bool findsLibrary(llvm::StringRef File) const;
  llvm::StringRef optionThatOmitsLibraries() const;
  Flags exportFlags() const;

  const Toolchain &Tools;
  const Request &Asked;
  Flags Command;
  LinkKind Kind;
};

} // namespace dwell

#endif // DWELL_CLI_WRAPPER_LINK_H
