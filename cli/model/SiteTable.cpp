#include "cli/model/SiteTable.h"

#include "cli/model/NameKey.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace llvm;

namespace dwell {
namespace {

std::string keyOf(const Site &S) {
  return S.Kind == SiteKind::Line ? nameKey('n', S.Symbol, S.Line, S.File)
                                  : functionKey(S);
}

/// Returns what tells a site from its namesakes.
std::tuple<bool, StringRef, StringRef> variantOf(const Site &S) {
  if (!S.hasModule())
    return {false, "", ""};
  return {true, S.File, S.Md5};
}

std::vector<uint32_t> allIndexes(size_t Count) {
  std::vector<uint32_t> Indexes(Count);
  std::iota(Indexes.begin(), Indexes.end(), 0);
  return Indexes;
}

} // namespace

uint32_t SiteTable::findVariant(uint32_t First, const Site &Wanted) const {
  if (variantOf(Entries[First].Value) == variantOf(Wanted))
    return First;
  const auto [HasModule, File, Md5] = variantOf(Wanted);
  const auto It = Variants.find({First, HasModule, File.str(), Md5.str()});
  return It == Variants.end() ? NoIndex : It->second;
}

uint32_t SiteTable::add(const Site &New) {
  const auto [It, IsFirst] = FirstByKey.try_emplace(keyOf(New), size());
  const uint32_t First = It->second;
  uint32_t Index = NoIndex;
  if (!IsFirst && New.isUnplaced() && Entries[First].DefinedInDump == Dump)
    Index = Entries[First].Definition;
  if (!IsFirst && Index == NoIndex)
    Index = findVariant(First, New);
  if (Index == NoIndex) {
    Index = size();
    Entry &Fresh = Entries.emplace_back();
    Fresh.Value = New;
    Fresh.Key = It->first();
    if (IsFirst || isBefore(Index, Entries[First].Least))
      Entries[First].Least = Index;
    if (const auto [HasModule, File, Md5] = variantOf(New); !IsFirst)
      Variants[{First, HasModule, File.str(), Md5.str()}] = Index;
  }
  update(Entries[Index], New);
  if (Entry &Shared = Entries[First]; New.hasModule()) {
    const bool IsOnly = std::exchange(Shared.DefinedInDump, Dump) != Dump ||
                        Shared.Definition == Index;
    Shared.Definition = IsOnly ? Index : NoIndex;
  }
  return Index;
}

void SiteTable::update(Entry &Known, const Site &New) {
  Site &Old = Known.Value;
  if (New.Kind == SiteKind::External)
    Old.Kind = SiteKind::External;
  Old.HasBriefPath |= New.HasBriefPath;
  Old.CountsWork |= New.CountsWork;
  if (New.Kind == SiteKind::Line)
    Old.IsLocal |= New.IsLocal;
  if (auto *At = lower_bound(Known.Modules, New.Module);
      New.hasModule() && (At == Known.Modules.end() || *At != New.Module))
    Known.Modules.insert(At, New.Module);
  if (!Old.hasModule() && !New.Md5.empty() &&
      (Old.Md5.empty() || New.Md5 < Old.Md5))
    Old.Md5 = New.Md5;
  if (!New.File.empty() && Known.LocatedInDump != Dump) {
    Known.LocatedInDump = Dump;
    // A location with a line is better than one without.
    if (Old.File.empty() ||
        std::forward_as_tuple(New.Line == 0, New.File, New.Line) <
            std::forward_as_tuple(Old.Line == 0, Old.File, Old.Line)) {
      Old.File = New.File;
      Old.Line = New.Line;
      Old.EndLine = New.EndLine;
    } else if (New.Line == Old.Line && New.File == Old.File) {
      Old.EndLine = std::max(Old.EndLine, New.EndLine);
    }
  }
}

std::vector<std::vector<uint32_t>>
SiteTable::families(bool OfLines, const BitVector &Used) const {
  std::map<uint32_t, std::vector<uint32_t>> ByFirst;
  for (const auto &[Key, Index] : Variants)
    if ((Entries[Index].Value.Kind == SiteKind::Line) == OfLines)
      ByFirst[std::get<0>(Key)].push_back(Index);
  const auto Rank = [&](uint32_t Index) {
    const Site &S = Entries[Index].Value;
    return std::make_tuple(!S.hasModule(), !Used[Index], S.Line == 0,
                           S.Md5.empty(), variantOf(S));
  };
  std::vector<std::vector<uint32_t>> All;
  for (auto &[First, Family] : ByFirst) {
    Family.push_back(First);
    llvm::sort(Family,
               [&](uint32_t A, uint32_t B) { return Rank(A) < Rank(B); });
    All.push_back(std::move(Family));
  }
  return All;
}

void SiteTable::joinFunctions(ArrayRef<uint32_t> Family, Leaders &Into) const {
  IntEqClasses Classes(Family.size());
  DenseMap<uint32_t, unsigned> ByModule;
  for (unsigned I = 0; I != Family.size(); ++I)
    if (const Entry &Each = Entries[Family[I]]; !Each.Value.IsLocal)
      for (const uint32_t In : Each.Modules)
        Classes.join(I, ByModule.try_emplace(In, I).first->second);
  for (unsigned I = 0; I != Family.size(); ++I)
    Into[Family[I]] = Family[Classes.findLeader(I)];

  // A site without a module comes last. It joins the one definition that it
  // can mean.
  const Site &Last = Entries[Family.back()].Value;
  if (Last.hasModule())
    return;
  const auto Fitting =
      to_vector<2>(make_filter_range(Family.drop_back(), [&](uint32_t Index) {
        return Into[Index] == Index &&
               (Last.File.empty() || Last.File == Entries[Index].Value.File);
      }));
  if (Fitting.size() == 1)
    Into[Family.back()] = Fitting.front();
}

std::vector<uint32_t> SiteTable::shrinkTo(const Leaders &Of,
                                          const PlaceTable &Places) {
  for (uint32_t I = 0; I != size(); ++I) {
    Site &Leader = Entries[Of[I]].Value;
    if (Entries[I].Value.Kind == SiteKind::External)
      Leader.Kind = SiteKind::External;
    Leader.HasBriefPath |= Entries[I].Value.HasBriefPath;
    Leader.CountsWork |= Entries[I].Value.CountsWork;
    for (const uint32_t In : Entries[I].Modules)
      if (Places.isModuleBefore(In, Leader.Module))
        Leader.Module = In;
  }
  std::vector<uint32_t> Moved = allIndexes(size());
  if (Moved == Of)
    return Moved;
  SiteTable Smaller;
  for (uint32_t I = 0; I != size(); ++I)
    if (Of[I] == I) {
      // Sites that count as of different dumps are not joined any further.
      Smaller.beginDump();
      Moved[I] = Smaller.add(Entries[I].Value);
    }
  for (uint32_t I = 0; I != size(); ++I)
    Moved[I] = Moved[Of[I]];
  *this = std::move(Smaller);
  return Moved;
}

std::vector<uint32_t> SiteTable::joinNamesakes(const PlaceTable &Places,
                                               const BitVector &Used) {
  Leaders Of = allIndexes(size());
  for (const std::vector<uint32_t> &Family : families(/*OfLines=*/false, Used))
    joinFunctions(Family, Of);
  std::vector<uint32_t> Moved = shrinkTo(Of, Places);

  // Two versions of a line stay apart only where their functions do.
  Of = allIndexes(size());
  for (const std::vector<uint32_t> &Family :
       families(/*OfLines=*/true, BitVector(size()))) {
    std::map<uint32_t, uint32_t> ByFunction;
    for (const uint32_t Index : Family)
      Of[Index] = ByFunction.emplace(functionOf(Entries[Index].Value), Index)
                      .first->second;
  }
  const std::vector<uint32_t> MovedAgain = shrinkTo(Of, Places);
  if (Moved.size() == size())
    return {};
  for (uint32_t &Index : Moved)
    Index = MovedAgain[Index];
  return Moved;
}

uint32_t SiteTable::functionOf(const Site &Line) const {
  for (const abi::Scope Kind : {abi::Scope::Local, abi::Scope::Global}) {
    const auto It =
        FirstByKey.find(functionKey(Kind, Line.Symbol, 0, Line.File));
    if (It == FirstByKey.end())
      continue;
    // A function has a digest only if a prefix map changed its path.
    Site WithoutDigest = Line;
    WithoutDigest.Md5.clear();
    for (const Site *Wanted : {&Line, &std::as_const(WithoutDigest)})
      if (const uint32_t Found = findVariant(It->second, *Wanted);
          Found != NoIndex)
        return Found;
    return Entries[It->second].Least;
  }
  return NoIndex;
}

bool SiteTable::isBefore(uint32_t A, uint32_t B) const {
  const Entry &X = Entries[A], &Y = Entries[B];
  if (X.Key != Y.Key)
    return std::tie(X.Value.Symbol, X.Key) < std::tie(Y.Value.Symbol, Y.Key);
  return variantOf(X.Value) < variantOf(Y.Value);
}

void SiteTable::sort(std::vector<uint32_t> &Indexes) const {
  std::sort(Indexes.begin(), Indexes.end(),
            [&](uint32_t A, uint32_t B) { return isBefore(A, B); });
}

} // namespace dwell
