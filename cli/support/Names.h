// Symbols as people read them, for C++, Rust and Fortran.

#ifndef DWELL_CLI_SUPPORT_NAMES_H
#define DWELL_CLI_SUPPORT_NAMES_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace dwell {

/// The full name, such as `ns::f<int>(char) (.resume)`. \p File tells Fortran's
/// `solve_` from C's.
std::string readableName(llvm::StringRef Symbol, llvm::StringRef File);

/// What the compile options' globs match besides the symbol: `ns::f<int>`.
std::string qualifiedName(llvm::StringRef Symbol);

/// What is left of \p Symbol without the parts that change from one build to
/// the next: Rust's hashes and the suffixes that link-time optimisation adds.
std::string stableSymbol(llvm::StringRef Symbol);

/// How much of a full name to keep. Each level drops the return type.
enum class Detail : uint8_t {
  /// `ns::Map<...>::find`
  Short,
  /// `ns::Map<...>::find(std::string const&) const`
  Parameters,
  /// `ns::Map<int>::find`
  Templates,
  /// `ns::Map<int>::find(std::string const&) const`
  Both,
};

/// \p Name, a result of readableName, with less detail. It can make two names
/// equal; analysis/Labels.h keeps them apart.
std::string shortName(llvm::StringRef Name, Detail Level = Detail::Short);

/// The size of the brackets that open \p Text, with all that they hold, or 0 if
/// they never close.
size_t bracketedSize(llvm::StringRef Text);

} // namespace dwell

#endif
