// The symbols and names of OpenMP's constructs. The second parallel region in
// solve has the symbol `solve.omp_region.2` and the name
// `solve (parallel region 2)`. A number, unlike a line, is the same without -g
// and after an edit elsewhere in the file.

#ifndef DWELL_COMMON_NAMES_CONSTRUCTS_H
#define DWELL_COMMON_NAMES_CONSTRUCTS_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace dwell {

enum class ConstructKind : uint8_t { Region, Teams, Task };

/// \p Number counts the constructs of one kind in \p Function from 1.
std::string constructSymbol(llvm::StringRef Function, ConstructKind Kind,
                            unsigned Number);

/// If \p Symbol is a construct's, this leaves its function's and returns what
/// follows that function's name. Otherwise it returns an empty string.
std::string takeConstruct(std::string &Symbol);

/// Returns where what takeConstruct returned begins in \p Name, or npos.
size_t findConstruct(llvm::StringRef Name);

} // namespace dwell

#endif
