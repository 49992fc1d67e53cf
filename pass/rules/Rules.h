// What the user asked to have profiled, from options and list files.

#ifndef DWELL_PASS_RULES_RULES_H
#define DWELL_PASS_RULES_RULES_H

#include <string>
#include <vector>

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace dwell {

/// The ways in which a glob may name one function.
struct Spellings {
  /// Its symbol, and its readable name in several forms.
  std::vector<std::string> Names;
  /// Empty for a declaration.
  std::string File;

  Spellings(llvm::StringRef Symbol, std::string File);
};

class Globs {
public:
  llvm::Error add(llvm::StringRef Pattern);
  bool empty() const { return OfNames.empty() && OfFiles.empty(); }
  bool match(const Spellings &Function) const;

private:
  std::vector<std::string> OfNames, OfFiles;
};

/// The values of --dwell-count.
enum class Level : uint8_t {
  /// A function that has no mark is only counted.
  Functions,
  Paths,
  Work,
};

struct Rules {
  Globs External, Skip, Keep, Lines, Timed, Only;
  bool DefaultExternals = true;
  bool ExternalAllocators = false, ExternalLibc = false,
       ExternalIndirect = false;
  bool WholeLoops = false, KeepTailCalls = false, IsForProgram = false;
  /// Code that can only go into a program counts as IsForProgram.
  bool InfersProgram = false;
  Level Counts = Level::Paths;

  bool hasGlobs() const {
    return !(External.empty() && Skip.empty() && Keep.empty() &&
             Lines.empty() && Timed.empty() && Only.empty());
  }

  /// \p Verb is "external", "skip", "keep", "lines", "timed" or "only".
  llvm::Error add(llvm::StringRef Verb, llvm::StringRef Pattern);
  /// The last level that is given holds.
  llvm::Error setLevel(llvm::StringRef Name);
  /// \p Switch is the name of an option that takes no value.
  llvm::Error turnOn(llvm::StringRef Switch);
  /// A mistake is reported with \p Path and its line.
  llvm::Error addList(llvm::StringRef Path, llvm::StringRef Contents);
};

} // namespace dwell

#endif
