#include "cli/analysis/Renames.h"

#include "common/names/Constructs.h"
#include "common/names/Names.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

#include <cmath>

using namespace llvm;
using sys::path::filename;

namespace dwell {
namespace {

/// What two functions may have in common.
enum Trait : uint16_t {
  ByName = 1 << 0,
  /// The name without parameters and template arguments.
  ByBareName = 1 << 1,
  ByFile = 1 << 2,
  ByLine = 1 << 3,
  ByCalls = 1 << 4,
  ByAllocs = 1 << 5,
  ByCallers = 1 << 6,
  ByCallees = 1 << 7,
  /// The same, where they call anything.
  BySomeCallees = 1 << 8 | ByCallees,
  /// The number of lines in the definition.
  ByLength = 1 << 9,
};

/// Functions are taken to be one if they share all traits of one of these sets.
/// The surest comes first. The last three find one whose calls changed too.
constexpr unsigned Likenesses[] = {
    ByName | ByCalls,
    ByName,
    ByCalls | ByLength | ByAllocs | ByCallers | ByCallees,
    ByCalls | ByFile | ByLine,
    ByCalls | ByLength | ByCallers,
    ByCalls | ByLength | BySomeCallees | ByFile,
    ByCalls | ByAllocs | ByCallers | ByCallees | ByFile,
    ByCallers | ByBareName,
    ByCallers | ByFile | ByLine,
    ByCallers | BySomeCallees | ByFile};

/// The callers and callees of the unpaired functions of one side, as hashes
/// that are equal on both sides. All unpaired neighbours count as the same one,
/// so that functions can be renamed together.
class NeighbourHashes {
public:
  struct Hashes {
    size_t Callers = 0, Callees = 0;
    bool IsLeaf = true;
  };

  NeighbourHashes(const Runs &Side, ArrayRef<FunctionPair> Pairs,
                  const Runs::Entry *FunctionPair::*Own) {
    constexpr size_t NotPaired = 0, StartOfThread = 1;
    DenseMap<const Runs::Entry *, size_t> Ids;
    for (const FunctionPair &Each : Pairs)
      Ids.try_emplace(Each.*Own, StartOfThread + 1 + Ids.size());
    DenseSet<std::pair<const Runs::Entry *, size_t>> Up, Down;
    const std::vector<MeanPaths::Path> &Paths = Side.Paths.all();
    for (const MeanPaths::Path &Each : Paths) {
      const Runs::Entry *Callee = &Side.Functions[Each.Entry];
      const Runs::Entry *Caller =
          Each.Parent == NoIndex ? nullptr
                                 : &Side.Functions[Paths[Each.Parent].Entry];
      const size_t CallerId = Caller ? Ids.lookup(Caller) : StartOfThread;
      const size_t CalleeId = Ids.lookup(Callee);
      if (CalleeId == NotPaired && Up.insert({Callee, CallerId}).second)
        All[Callee].Callers += hash_value(CallerId);
      // Whether samples find an inside row is chance.
      if (CallerId == NotPaired && !Callee->Identity.isInside() &&
          Down.insert({Caller, CalleeId}).second) {
        All[Caller].Callees += hash_value(CalleeId);
        All[Caller].IsLeaf = false;
      }
    }
  }

  Hashes of(const Runs::Entry &E) const { return All.lookup(&E); }

private:
  DenseMap<const Runs::Entry *, Hashes> All;
};

/// Returns \p Traits of \p E as text, or nothing if they say too little of it.
std::optional<std::string> keyOf(const Runs::Entry &E, unsigned Traits,
                                 const NeighbourHashes &Around) {
  const Function &F = E.Identity;
  const NeighbourHashes::Hashes Near = Around.of(E);
  const double CallCount = E.Measured[metric::Calls].mean();
  if ((!(Traits & ByName) && CallCount == 0) ||
      ((Traits & ByLine) && F.Line == 0) ||
      ((Traits & BySomeCallees) == BySomeCallees && Near.IsLeaf))
    return std::nullopt;
  std::string Key = F.kindName();
  const auto Add = [&](Trait Which, auto TextOf) {
    if (Traits & Which)
      (Key += '\0') += TextOf();
  };
  Add(ByName, [&] { return nameWithoutNumbers(F); });
  Add(ByBareName, [&] { return shortName(F.Name, Detail::Bare); });
  Add(ByFile, [&] { return filename(F.File).str(); });
  Add(ByLine, [&] { return std::to_string(F.Line); });
  Add(ByLength,
      [&] { return std::to_string(F.EndLine == 0 ? 0 : F.EndLine - F.Line); });
  Add(ByCalls, [&] { return std::to_string(CallCount); });
  Add(ByAllocs,
      [&] { return std::to_string(E.Measured[metric::Allocs].mean()); });
  Add(ByCallers, [&] { return std::to_string(Near.Callers); });
  Add(ByCallees, [&] { return std::to_string(Near.Callees); });
  return Key;
}

/// How unlike two functions are. The symbol only settles a tie.
double distance(const Runs::Entry &A, const Runs::Entry &B) {
  double Sum = (filename(A.Identity.Module) != filename(B.Identity.Module)) +
               (A.StableSymbol != B.StableSymbol) * 0.01;
  // Unlike time, work gives the same pairs in every run.
  const bool HasWork = A.Measured.Inclusive[metric::Work] != 0 &&
                       B.Measured.Inclusive[metric::Work] != 0;
  for (const Metric M :
       {metric::Calls, metric::Allocs, HasWork ? metric::Work : metric::Wall}) {
    const auto AmountOf = [M](const Measures &Own) {
      return M == metric::Work ? Own.Inclusive[M] : Own[M].mean();
    };
    const double X = AmountOf(A.Measured), Y = AmountOf(B.Measured);
    Sum += X == Y ? 0 : std::abs(X - Y) / (X + Y);
  }
  return Sum;
}

/// Returns the counterpart in \p Many of each of \p Few. It keeps the order of
/// both lists, and has the least sum of distances.
EntryList align(const EntryList &Few, const EntryList &Many) {
  // Lists that would need more than this are paired from their starts.
  constexpr size_t MostCells = 1 << 22;
  size_t Width = Many.size() - Few.size() + 1;
  if (Few.size() * Width > MostCells)
    Width = 1;
  // A cell holds the least sum for Few[0..I] with at most Skips of Many left
  // out before the counterpart of Few[I].
  std::vector<double> Least(Few.size() * Width);
  for (size_t I = 0; I != Few.size(); ++I)
    for (size_t Skips = 0; Skips != Width; ++Skips) {
      const size_t At = I * Width + Skips;
      Least[At] = (I == 0 ? 0 : Least[At - Width]) +
                  distance(*Few[I], *Many[I + Skips]);
      if (Skips != 0)
        Least[At] = std::min(Least[At], Least[At - 1]);
    }
  EntryList Chosen(Few.size());
  for (size_t I = Few.size(), Skips = Width - 1; I-- != 0;) {
    while (Skips != 0 &&
           Least[I * Width + Skips] == Least[I * Width + Skips - 1])
      --Skips;
    Chosen[I] = Many[I + Skips];
  }
  return Chosen;
}

void sortAsInSource(EntryList &List) {
  const auto Place = [](const Runs::Entry *E) {
    const Function &F = E->Identity;
    // Of two numbers, the shorter is the smaller.
    return std::make_tuple(filename(F.Module), StringRef(F.File), F.Line,
                           F.Name.size(), StringRef(F.Name),
                           StringRef(F.Symbol));
  };
  stable_sort(List, [&](const Runs::Entry *A, const Runs::Entry *B) {
    return Place(A) < Place(B);
  });
}

} // namespace

std::string nameWithoutNumbers(const Function &F) {
  if (F.IsDynamic)
    return F.Name;
  const bool IsConstruct = findConstruct(F.Name) != StringRef::npos;
  std::string Name;
  for (StringRef Rest = F.Name; !Rest.empty();) {
    const StringRef Words = Rest.take_until(isDigit);
    const StringRef Digits = Rest.drop_front(Words.size()).take_while(isDigit);
    Rest = Rest.drop_front(Words.size() + Digits.size());
    const auto Follows = [&](StringRef Mark) {
      return !Digits.empty() && Words.take_back(Mark.size()) == Mark;
    };
    if (Follows(" (.") && Rest == ")")
      return Name + Words.drop_back(3).str();
    if (Follows("."))
      Name += Words.drop_back();
    else if (Follows("$_") || Follows("'lambda") || Follows("'unnamed") ||
             Follows("#") || (IsConstruct && Rest == ")"))
      Name += Words;
    else
      (Name += Words) += Digits;
  }
  return Name;
}

void pairRenamed(const Runs &Old, const Runs &New, Unpaired &Left,
                 std::vector<FunctionPair> &Pairs) {
  sortAsInSource(Left.Old);
  sortAsInSource(Left.New);
  // Older dumps, and those of builds without line tables, have no lengths.
  const auto HasLengths = [](const Runs &Side) {
    return any_of(Side.Functions,
                  [](const Runs::Entry &E) { return E.Identity.EndLine != 0; });
  };
  const unsigned Unknown = HasLengths(Old) && HasLengths(New) ? 0 : ByLength;
  for (const unsigned Likeness : Likenesses) {
    const unsigned Traits = Likeness & ~Unknown;
    if (Left.Old.empty() || Left.New.empty())
      return;
    std::map<std::string, Unpaired> ByKey;
    const auto Group = [&](EntryList Unpaired::*List,
                           const NeighbourHashes &Around) {
      for (const Runs::Entry *E : Left.*List)
        if (const std::optional<std::string> Key = keyOf(*E, Traits, Around))
          (ByKey[*Key].*List).push_back(E);
    };
    Group(&Unpaired::Old, {Old, Pairs, &FunctionPair::Old});
    Group(&Unpaired::New, {New, Pairs, &FunctionPair::New});

    DenseSet<const Runs::Entry *> Taken;
    for (const Unpaired &Alike : make_second_range(ByKey)) {
      const bool OldAreFewer = Alike.Old.size() <= Alike.New.size();
      const EntryList Before =
          OldAreFewer ? Alike.Old : align(Alike.New, Alike.Old);
      const EntryList After =
          OldAreFewer ? align(Alike.Old, Alike.New) : Alike.New;
      for (const auto &[Was, Is] : zip(Before, After)) {
        Pairs.push_back({Was, Is});
        Taken.insert(Was);
        Taken.insert(Is);
      }
    }
    for (EntryList *List : {&Left.Old, &Left.New})
      erase_if(*List, [&](const Runs::Entry *E) { return Taken.contains(E); });
  }
}

} // namespace dwell
