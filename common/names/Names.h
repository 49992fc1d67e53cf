// Symbols as people read them, for C++, Rust and Fortran.

#ifndef DWELL_COMMON_NAMES_NAMES_H
#define DWELL_COMMON_NAMES_NAMES_H

#include "llvm/ADT/StringExtras.h"

#include <string>
#include <vector>

namespace dwell {

/// Returns the full name, such as `ns::f<int>(char) (.resume)`. \p File decides
/// whether a symbol such as `solve_` is Fortran or C.
std::string readableName(llvm::StringRef Symbol, llvm::StringRef File);

/// Returns the name without parameters, such as `ns::f<int>`, or else
/// \p Symbol.
std::string qualifiedName(llvm::StringRef Symbol);

/// Removes template arguments, ABI tags and the names of C++20 modules, so that
/// `ns::Box@geo<int>::get[abi:cxx11]` becomes `ns::Box::get`. Everything from
/// the keyword `operator` on stays as it is.
std::string withoutArgumentsOrTags(llvm::StringRef Qualified);

/// Returns \p Symbol without the parts that change from one build to the next:
/// Rust's hashes and the suffixes that link-time optimisation adds.
std::string stableSymbol(llvm::StringRef Symbol);

/// The optimiser may copy a function for calls with constant arguments, and
/// splits a coroutine into parts. This returns the original's symbol for that
/// of a copy or a part, and any other unchanged.
llvm::StringRef originalSymbol(llvm::StringRef Symbol);

/// How much of a full name to keep. Each level drops the return type.
enum class Detail : uint8_t {
  /// `ns::Map::find`
  Bare,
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
/// equal; cli/analysis/Labels.h keeps them apart.
std::string shortName(llvm::StringRef Name, Detail Level = Detail::Short);

/// Returns the shortName at each level, in their order.
std::vector<std::string> shortNames(llvm::StringRef Name);

inline bool isInIdentifier(char C) {
  return llvm::isAlnum(C) || C == '_' || C == '$' || !llvm::isASCII(C);
}

/// \p Text starts with an opening bracket. Returns the length up to and
/// including the matching one, or 0 if there is none.
size_t bracketedSize(llvm::StringRef Text);

} // namespace dwell

#endif
