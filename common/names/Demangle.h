// Demangles C++ symbols with LLVM's parser, in bounded time and memory.

#ifndef DWELL_COMMON_NAMES_DEMANGLE_H
#define DWELL_COMMON_NAMES_DEMANGLE_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace dwell {

/// The demangler may recurse once for each byte of a symbol, so this limit
/// bounds its use of the stack.
inline constexpr size_t MaxSymbolBytes = 8192;

/// The compiler makes up to three functions of one name from a constructor or
/// destructor. Any other function is Complete.
enum class Variant : uint8_t { Complete, Base, Deleting };

struct CxxName {
  /// Such as `void ns::f<int>(char)`.
  std::string Full;
  /// Such as `ns::f<int>`. It is empty for a thunk, a clone or a variable.
  std::string Qualified;
  Variant Kind = Variant::Complete;
};

/// Returns nothing for a symbol that is malformed, not of C++ or too large. A
/// symbol refers back to its own parts, so 300 bytes can stand for gigabytes.
std::optional<CxxName> demangleCxx(llvm::StringRef Symbol);

} // namespace dwell

#endif
