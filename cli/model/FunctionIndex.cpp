#include "cli/model/FunctionIndex.h"

#include "cli/model/NameKey.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {

static std::string keyOf(const Function &F) {
  if (F.Kind == FunctionKind::Inlined)
    return nameKey('i', F.Symbol, F.Line, F.File);
  if (F.Kind == FunctionKind::Library)
    return nameKey('m', F.Symbol, 0, F.Module);
  return functionKey(F);
}

FunctionIndex::Origin::Origin(const Function &F, uint32_t Index)
    : File(hash_value(F.File)), Digest(hash_value(F.Md5)), Module(F.ModuleHash),
      Index(Index) {}

void FunctionIndex::add(const Function &F, uint32_t Index) {
  ByKey[keyOf(F)].emplace_back(F, Index);
}

uint32_t FunctionIndex::find(const Function &F) const {
  const auto It = ByKey.find(keyOf(F));
  if (It == ByKey.end())
    return NoIndex;
  const Origin Wanted(F);
  uint32_t Likely = NoIndex;
  for (const Origin &Each : It->second) {
    const bool SharesFile = Each.File == Wanted.File;
    if (Each.Module != 0 && Wanted.Module != 0) {
      if (SharesFile && Each.Digest == Wanted.Digest)
        return Each.Index;
      if (Each.Module == Wanted.Module && !F.IsLocal)
        Likely = Each.Index;
    } else if (Each.Module == Wanted.Module) {
      return Each.Index;
    } else if (SharesFile || (F.File.empty() && It->second.size() == 1)) {
      Likely = Each.Index;
    }
  }
  return Likely;
}

std::vector<uint32_t> FunctionIndex::namesakesOf(const Function &F) const {
  std::vector<uint32_t> Indexes;
  if (const auto It = ByKey.find(keyOf(F)); It != ByKey.end())
    for (const Origin &Each : It->second)
      Indexes.push_back(Each.Index);
  return Indexes;
}

} // namespace dwell
