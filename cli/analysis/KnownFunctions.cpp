#include "cli/analysis/KnownFunctions.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace dwell {

KnownFunctions::KnownFunctions(const PlaceTable &Places) {
  for (const Frame &F : Places.frames())
    if (F.FunctionLine != 0)
      Starts[{F.Symbol, F.FunctionFile}].insert(F.FunctionLine);
}

void KnownFunctions::complete(SourceFrame &F) const {
  SmallString<256> File(F.File);
  sys::path::remove_dots(File, /*remove_dot_dot=*/true);
  const auto Known = Starts.find({F.Symbol, File.str().str()});
  if (Known == Starts.end())
    return;
  F.File = F.FunctionFile = Known->first.second;
  if (F.FunctionLine != 0)
    return;
  const auto After = Known->second.upper_bound(F.Line);
  F.FunctionLine = After == Known->second.begin() ? *After : *std::prev(After);
}

} // namespace dwell
