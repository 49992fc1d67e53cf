#include "cli/analysis/SystemHeaders.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace dwell {

bool isSystemHeader(StringRef File) {
  SmallString<256> Plain(File);
  sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
  const StringRef Path = Plain;
  for (const StringRef Folder :
       {"/usr/include/", "/usr/local/include/", "/include/c++/"})
    if (Path.contains(Folder))
      return true;
  // A compiler keeps its intrinsics below a folder named for its version.
  for (const StringRef Compiler :
       {"/lib/clang/", "/lib64/clang/", "/lib/gcc/", "/lib64/gcc/"})
    if (Path.split(Compiler).second.contains("/include/"))
      return true;
  return false;
}

const Frame *userLineOf(const Profile &P, const LineWork &Work) {
  for (const Frame *Each : P.Places->framesFrom(Work.Frame))
    if (Each->Line != 0 && !Each->File.empty() && !isSystemHeader(Each->File))
      return Each;
  return nullptr;
}

} // namespace dwell
