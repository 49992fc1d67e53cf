// The keys that namesakes share: functions or lines that may be one.

#ifndef DWELL_CLI_MODEL_NAMEKEY_H
#define DWELL_CLI_MODEL_NAMEKEY_H

#include "rt/abi/FunctionIdentity.h"

#include "llvm/ADT/Twine.h"

namespace dwell {

/// A name may hold any character, so its length marks where it ends.
inline std::string nameKey(char Kind, llvm::StringRef Symbol, unsigned Line,
                           llvm::StringRef File) {
  using llvm::Twine;
  return (Twine(Kind) + Twine(Symbol.size()) + ":" + Symbol + Twine(Line) +
          ":" + File)
      .str();
}

inline std::string functionKey(abi::Scope Kind, llvm::StringRef Symbol,
                               unsigned Line, llvm::StringRef File) {
  return nameKey(static_cast<char>(Kind), Symbol,
                 abi::isKnownByLine(Kind) ? Line : 0,
                 abi::isKnownByFile(Kind) ? File : "");
}

/// \p F is a Site or a Function.
template <typename Named> std::string functionKey(const Named &F) {
  return functionKey(abi::scopeOf(F.IsLocal, F.IsDynamic), F.Symbol, F.Line,
                     F.File);
}

} // namespace dwell

#endif
