#include "cli/analysis/CompiledSource.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace dwell {

/// Line tables keep the dots that the pass removes.
static std::string withoutDots(StringRef File) {
  SmallString<256> Path(File);
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return Path.str().str();
}

Digests digestsOf(const Profile &P, const Function &F, StringRef File) {
  const std::string Path = withoutDots(File);
  // A prefix map can give one path to several files.
  if (!F.Md5.empty() && withoutDots(F.File) == Path)
    return {F.Md5};
  const auto Known = P.Sources->find(Path);
  return Known == P.Sources->end() ? Digests() : Known->second;
}

Digests digestsOf(const Profile &P, const SourceLine &Line) {
  Digests Known = digestsOf(P, P.Functions[Line.Function], Line.File);
  // In an older dump, only probed lines have one.
  if (!Line.Md5.empty())
    Known.insert(Line.Md5);
  return Known;
}

} // namespace dwell
