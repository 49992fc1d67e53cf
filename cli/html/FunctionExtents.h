// Finds the lines of a function's definition, of which a dump gives only the
// first.
//
// A page may be shared, so it must not show the code that follows a function.
// Where the end of a definition is in doubt, the first line is all of it.

#ifndef DWELL_CLI_HTML_FUNCTIONEXTENTS_H
#define DWELL_CLI_HTML_FUNCTIONEXTENTS_H

#include "cli/html/SourceTokens.h"
#include "cli/model/Profile.h"

namespace dwell {

class FunctionExtents {
public:
  /// \p Defined holds the functions that are known to be in the file, whether
  /// or not they were called. \p Lines must outlive this object.
  FunctionExtents(llvm::ArrayRef<std::string> Lines,
                  llvm::ArrayRef<const Function *> Defined);

  /// The line of \p F must be one of the file's.
  unsigned lastLineOf(const Function &F) const;

private:
  unsigned lastLineByIndentation(unsigned First, unsigned Limit) const;
  unsigned lineOfNextSibling(unsigned First) const;

  llvm::ArrayRef<std::string> Lines;
  std::vector<SourceToken> Tokens;
  /// The first lines of the known functions, lambdas and their like aside, in
  /// order.
  std::vector<unsigned> Starts;
};

} // namespace dwell

#endif
