// The words and punctuation of a C, C++ or Rust file, without its comments and
// the contents of its literals.

#ifndef DWELL_CLI_HTML_SOURCETOKENS_H
#define DWELL_CLI_HTML_SOURCETOKENS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace dwell {

struct SourceToken {
  /// Of the preprocessor's directives, only those that choose between branches
  /// are tokens. IfNever is `#if 0`, and Else includes `#elif`.
  enum KindType : uint8_t { Word, Sign, Literal, If, IfNever, Else, EndIf };

  KindType Kind;
  /// A word, or one character of punctuation. It is empty for the other kinds.
  llvm::StringRef Text;
  unsigned Line;
};

/// Accepts any text. The result refers to \p Lines, of which the first is
/// numbered 1.
std::vector<SourceToken> tokensOf(llvm::ArrayRef<std::string> Lines);

} // namespace dwell

#endif
