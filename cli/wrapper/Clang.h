// Runs the clang behind a wrapper.

#ifndef DWELL_CLI_WRAPPER_CLANG_H
#define DWELL_CLI_WRAPPER_CLANG_H

#include "cli/wrapper/Toolchain.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace dwell {

class Clang {
public:
  explicit Clang(Language Lang) : Path(Toolchain::compiler(Lang)) {}
  /// One of clang's tools, at \p Path.
  explicit Clang(std::string Path) : Path(std::move(Path)) {}

  /// Replaces this process, so that signals and the exit status are clang's.
  /// Returns only on failure.
  llvm::Error become(const Flags &Arguments) const;

  struct Finished {
    int Status;
    std::string Output;
  };

  /// Runs it to its end and gathers what it writes to \p Streams.
  llvm::Expected<Finished> run(const Flags &Arguments,
                               llvm::ArrayRef<int> Streams) const;

  /// Returns the linker command that clang would run for \p Arguments, or
  /// nothing if it would not link. This asks clang, because only clang knows
  /// which words are inputs and what it does with each.
  llvm::Expected<Flags> linkerCommand(Flags Arguments) const;

private:
  std::string Path;
};

} // namespace dwell

#endif // DWELL_CLI_WRAPPER_CLANG_H
