// Which functions a GLOB on the command line means.

#ifndef DWELL_CLI_ANALYSIS_MATCH_H
#define DWELL_CLI_ANALYSIS_MATCH_H

#include "cli/model/Profile.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace dwell {

/// A glob matches the symbol, or the name with or without parameters and
/// template arguments. If that finds nothing, outer scopes may be left off too.
/// `src:GLOB` matches the file.
class Matcher {
public:
  explicit Matcher(const Profile &P);

  /// Marks in \p Chosen the \p Eligible functions that \p Glob matches. It is
  /// an error if there is none. If it matches only others, the message ends
  /// with \p WhyIneligible.
  llvm::Error mark(llvm::StringRef Glob,
                   llvm::function_ref<bool(uint32_t)> Eligible,
                   llvm::StringRef WhyIneligible,
                   std::vector<bool> &Chosen) const;

private:
  const Profile &P;
  /// The names of each function.
  std::vector<std::vector<std::string>> All;
};

/// Whether \p Glob matches the \p Name of a process, thread or phase.
bool nameMatches(const std::string &Glob, const std::string &Name);

/// Says why a function that \p P knows may be unused, as in `was never called`.
std::string whyNoRow(const Profile &P);

/// Returns what each of \p Globs marks, or all that is \p Eligible if there is
/// no glob.
llvm::Expected<std::vector<bool>>
matchFunctions(const Profile &P, llvm::ArrayRef<std::string> Globs,
               llvm::function_ref<bool(uint32_t)> Eligible,
               llvm::StringRef WhyIneligible);

/// The same, among the functions that were called.
llvm::Expected<std::vector<bool>>
matchCalled(const Profile &P, llvm::ArrayRef<std::string> Globs);

/// Returns which of Profile::Timings \p Globs match, or all if there is no
/// glob. A phase matches by its own name.
llvm::Expected<std::vector<bool>>
matchTimings(const Profile &P, llvm::ArrayRef<std::string> Globs);

} // namespace dwell

#endif
