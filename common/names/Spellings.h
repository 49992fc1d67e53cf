// How a glob finds a function. The compile options and the dwell command both
// follow this, so that a name which one prints works in the other.

#ifndef DWELL_COMMON_NAMES_SPELLINGS_H
#define DWELL_COMMON_NAMES_SPELLINGS_H

#include "common/names/Demangle.h"

#include <vector>

namespace dwell {

/// Returns the names by which a glob can match the function \p Symbol of
/// \p File, the plainest first.
std::vector<std::string> spellingsOf(llvm::StringRef Symbol,
                                     llvm::StringRef File);

/// Returns what follows a name to tell \p Kind from the complete variant.
const char *suffixOf(Variant Kind);

/// A glob also matches its own text, so `operator[]` needs no escapes.
bool globMatches(const std::string &Glob, const char *Text);

} // namespace dwell

#endif
