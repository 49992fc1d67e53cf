#include "cli/analysis/CoroutineParts.h"

#include "common/names/Names.h"

#include "llvm/ADT/STLExtras.h"

#include <map>

using namespace llvm;

namespace dwell {
namespace {

bool isPart(const Function &F) {
  return !F.IsDynamic && F.Kind == FunctionKind::Function &&
         originalSymbol(stableSymbol(F.Symbol)) != stableSymbol(F.Symbol);
}

/// Parts are local even where their coroutine is not, so the file is in the
/// key.
std::pair<std::string, StringRef> coroutineKeyOf(const Function &F) {
  return {originalSymbol(stableSymbol(F.Symbol)).str(), F.File};
}

SplitCoroutine joinParts(const Profile &P, std::vector<uint32_t> Parts) {
  SplitCoroutine Joined{P.Functions[Parts.front()], std::move(Parts)};
  uint64_t Starts = 0, Ends = 0;
  for (const uint32_t Index : Joined.Parts) {
    const Function &F = P.Functions[Index];
    const StringRef Symbol = F.Symbol;
    if (!isPart(F))
      Joined.Whole = F;
    if (Symbol.contains(".destroy") || Symbol.contains(".cleanup"))
      Ends += F.calls();
    else if (!Symbol.contains(".resume"))
      Starts += F.calls();
  }
  Joined.Calls = std::max(Starts, Ends);
  Joined.Whole.Symbol = coroutineKeyOf(Joined.Whole).first;
  Joined.Whole.Name = readableName(Joined.Whole.Symbol, Joined.Whole.File);
  Joined.Whole.LacksCalls = true;
  return Joined;
}

} // namespace

std::vector<SplitCoroutine> splitCoroutinesOf(const Profile &P) {
  std::map<std::pair<std::string, StringRef>, std::vector<uint32_t>> Found;
  for (const Function &F : P.Functions)
    if (StringRef(F.Symbol).contains(".resume") && isPart(F))
      Found[coroutineKeyOf(F)];
  if (Found.empty())
    return {};
  for (uint32_t I = 0; I != P.Functions.size(); ++I)
    if (const Function &F = P.Functions[I]; !F.IsDynamic && !F.isInside())
      if (const auto It = Found.find(coroutineKeyOf(F)); It != Found.end())
        It->second.push_back(I);
  std::vector<SplitCoroutine> All;
  All.reserve(Found.size());
  for (std::vector<uint32_t> &Parts : make_second_range(Found))
    All.push_back(joinParts(P, std::move(Parts)));
  return All;
}

} // namespace dwell
