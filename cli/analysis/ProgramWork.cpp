#include "cli/analysis/ProgramWork.h"

#include "cli/analysis/UserLines.h"

#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace dwell {

std::vector<uint32_t> ProgramWork::add(uint32_t Phase, const Profile &P,
                                       ArrayRef<uint32_t> Entries) {
  std::vector<uint32_t> PathOf;
  PathOf.reserve(P.Contexts.size());
  for (const Context &C : P.Contexts) {
    const uint32_t Parent = C.Parent == NoIndex ? NoIndex : PathOf[C.Parent];
    if (Entries[C.Function] == NoIndex ||
        (C.Parent != NoIndex && Parent == NoIndex)) {
      PathOf.push_back(NoIndex);
      continue;
    }
    const auto [It, IsNew] =
        PathIndexes.try_emplace({Parent, Entries[C.Function]}, Paths.size());
    if (IsNew)
      Paths.push_back({Parent, Entries[C.Function]});
    PathOf.push_back(It->second);
  }

  std::vector<Item> &Own = Items[Phase];
  for (const UserLineWork &Each : workByUserLine(P)) {
    const uint32_t Path = PathOf[Each.Context];
    if (Path == NoIndex)
      continue;
    auto Line =
        LineIndexes.find(std::make_tuple(Each.Line, Each.Symbol, Each.File));
    if (Line == LineIndexes.end()) {
      const CodeLine &Added = Lines.emplace_back(
          CodeLine{Each.Symbol.str(), Each.File.str(), Each.Line});
      Line = LineIndexes
                 .try_emplace({Added.Line, Added.Symbol, Added.File},
                              Lines.size() - 1)
                 .first;
    }
    const auto [It, IsNew] =
        ItemIndexes.try_emplace({Phase, Path, Line->second}, Own.size());
    if (IsNew)
      Own.push_back({Path, PathOf[Each.Host], Line->second});
    Item &Sum = Own[It->second];
    // The larger part says how sure the line is.
    if (Each.Work > Sum.Work)
      Sum.IsGuess = Each.IsGuess;
    Sum.Work = SaturatingAdd(Sum.Work, Each.Work);
  }
  return PathOf;
}

void ProgramWork::addRun(const Profile &P, ArrayRef<uint32_t> Entries,
                         size_t Repeats) {
  Runs += Repeats;
  const std::vector<uint32_t> PathOf = add(NoIndex, P, Entries);
  for (size_t I = 0; I != PathOf.size(); ++I)
    if (PathOf[I] != NoIndex) {
      uint64_t &Calls = Paths[PathOf[I]].Calls;
      Calls = SaturatingAdd(Calls, P.Contexts[I].calls());
    }
}

void ProgramWork::addPhase(uint32_t Phase, const Profile &P,
                           ArrayRef<uint32_t> Entries) {
  add(Phase, P, Entries);
}

} // namespace dwell
