#include "cli/analysis/Comparison.h"

#include "cli/analysis/CpuTime.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

#include <cmath>
#include <map>

using namespace llvm;

namespace dwell {
namespace {

using Entries = std::vector<const Runs::Entry *>;
using PairVisitor =
    function_ref<void(const Runs::Entry *, const Runs::Entry *)>;

/// The functions that have the same symbol, on each side of the comparison.
struct Namesakes {
  Entries Old;
  Entries New;
};

StringRef lastComponents(StringRef Path, size_t Count) {
  size_t Start = Path.size();
  for (; Count != 0; --Count) {
    Start = Path.take_front(Start).rfind('/');
    if (Start == StringRef::npos)
      return Path;
  }
  return Path.substr(Start + 1);
}

/// Pairs those of \p Left that have equal keys, and leaves the others in it.
void pairBy(
    Namesakes &Left, PairVisitor Visit,
    function_ref<std::pair<StringRef, StringRef>(const Function &)> KeyOf) {
  if (Left.Old.empty() || Left.New.empty() ||
      Left.Old.size() + Left.New.size() == 2)
    return;
  std::map<std::pair<StringRef, StringRef>, Namesakes> ByKey;
  for (const Runs::Entry *E : std::exchange(Left.Old, {}))
    ByKey[KeyOf(E->Identity)].Old.push_back(E);
  for (const Runs::Entry *E : std::exchange(Left.New, {}))
    ByKey[KeyOf(E->Identity)].New.push_back(E);
  for (const Namesakes &Alike : make_second_range(ByKey)) {
    const size_t Pairs = std::min(Alike.Old.size(), Alike.New.size());
    for (size_t I = 0; I != Pairs; ++I)
      Visit(Alike.Old[I], Alike.New[I]);
    append_range(Left.Old, drop_begin(Alike.Old, Pairs));
    append_range(Left.New, drop_begin(Alike.New, Pairs));
  }
}

/// Pairs old functions with new ones of the same symbol. Those whose paths
/// share the longest ending are paired first, so that it does not matter where
/// the source was checked out. Among those, an equal name of the module and
/// then equal contents decide. Within a file they are paired in the order of
/// their lines.
void pairUp(Namesakes Left, PairVisitor Visit) {
  constexpr size_t MostComponents = 64;
  size_t Depth = 0;
  for (Entries *Side : {&Left.Old, &Left.New}) {
    sort(*Side, [](const Runs::Entry *A, const Runs::Entry *B) {
      const Function &X = A->Identity, &Y = B->Identity;
      return std::tie(X.File, X.Module, X.Line, X.Md5) <
             std::tie(Y.File, Y.Module, Y.Line, Y.Md5);
    });
    for (const Runs::Entry *E : *Side)
      Depth = std::max(Depth, StringRef(E->Identity.File).count('/') + 1);
  }
  for (Depth = std::min(Depth, MostComponents); Depth != 0; --Depth) {
    const auto Tail = [&](const Function &F) {
      return lastComponents(F.File, Depth);
    };
    pairBy(Left, Visit, [&](const Function &F) {
      return std::make_pair(Tail(F), sys::path::filename(F.Module));
    });
    pairBy(Left, Visit, [&](const Function &F) {
      return std::make_pair(Tail(F), StringRef(F.Md5));
    });
    pairBy(Left, Visit, [&](const Function &F) {
      return std::make_pair(Tail(F), StringRef());
    });
  }
  // A module defines a global symbol once, so that may have moved to any file.
  pairBy(Left, Visit, [](const Function &F) {
    return std::make_pair(F.IsLocal || F.Module.empty() ? StringRef(F.File)
                                                        : "",
                          sys::path::filename(F.Module));
  });
  // If one function is left on each side, it is taken to have moved to another
  // file.
  if (Left.Old.size() == 1 && Left.New.size() == 1) {
    Visit(Left.Old.front(), Left.New.front());
    return;
  }
  for (const Runs::Entry *E : Left.Old)
    Visit(E, nullptr);
  for (const Runs::Entry *E : Left.New)
    Visit(nullptr, E);
}

Trend trendOf(Metric M, const Series &Old, const Series &New, double Least) {
  const double Difference = New.mean() - Old.mean();
  if (std::abs(Difference) < Least || !New.differsFrom(Old, isTime(M)))
    return Trend::Same;
  return Difference > 0 ? Trend::Up : Trend::Down;
}

void judge(Change &C, Metric M) {
  // With one run a side the noise cannot be measured, so a time must change by
  // a tenth, which is typical noise.
  const bool HasRepeats = C.Old[M].hasRepeats() || C.New[M].hasRepeats();
  const double ScaleNs = std::max(C.Old.ScaleNs, C.New.ScaleNs);
  const auto SelfTrend = [&](const Series &Before) {
    return trendOf(
        M, Before, C.New[M],
        isTime(M)
            ? std::max(Before.mean() * (HasRepeats ? 0.02 : 0.1), ScaleNs / 200)
            : 0);
  };
  C.Calls =
      trendOf(metric::Calls, C.Old[metric::Calls], C.New[metric::Calls], 0);
  C.Self = SelfTrend(C.Old[M]);
  if (C.Calls == Trend::Same)
    C.SelfPerCall = C.Self;
  else if (C.Old[metric::Calls].mean() != 0 && C.New[metric::Calls].mean() != 0)
    C.SelfPerCall = SelfTrend(C.Old[M].scaled(C.New[metric::Calls].mean() /
                                              C.Old[metric::Calls].mean()));
}

Change workOf(Change Total) {
  static const Function Subject = [] {
    Function F;
    F.Name = F.Symbol = "(all CPU time)";
    return F;
  }();
  Total.Subject = &Subject;
  for (Measures *Side : {&Total.Old, &Total.New})
    (*Side)[metric::Wall] = (*Side)[metric::Cpu];
  return Total;
}

} // namespace

std::string reasonFor(const Change &C, Metric M) {
  if (C.Old.IsUsed != C.New.IsUsed)
    return C.New.IsUsed ? "new" : "vanished";
  const bool IsUp = C.SelfPerCall == Trend::Up;
  std::string Speed = IsUp ? "slower" : "faster";
  if (!isTime(M))
    Speed = std::string(IsUp ? "more " : "fewer ") +
            (definitionOf(M).Measure == metric::Unit::Bytes
                 ? "bytes"
                 : definitionOf(M).Heading);
  const bool HasNoCalls = C.Subject->isInside() ||
                          (isOfHeap(M) && C.New[metric::Calls].mean() == 0);
  if (C.Calls == Trend::Same)
    return Speed + (HasNoCalls ? "" : " per call");
  if (C.SelfPerCall == Trend::Same)
    return C.Calls == Trend::Up ? "called more often" : "called less often";
  return (C.Calls == Trend::Up ? "more calls, " : "fewer calls, ") + Speed;
}

std::string whyNotCompared(Metric Incomplete) {
  if (Incomplete == metric::Allocs)
    return "only some of the runs have figures for the heap, so those are not "
           "compared";
  return std::string("only some of the runs have the metric ") +
         definitionOf(Incomplete).Name + ", so it is not compared";
}

Comparison::Comparison(const Runs &Old, const Runs &New)
    : Old(Old), New(New),
      Ranking(Old.Ranking == New.Ranking ? New.Ranking : metric::Wall) {
  for (const Metric M : startingWith(Ranking, metricsIn(ColumnSet().set()))) {
    const uint64_t Count = Old.ProfilesWith[M] + New.ProfilesWith[M];
    const bool IsIdle = M == metric::Blocking && Old.Total[M].mean() == 0 &&
                        New.Total[M].mean() == 0;
    if (Count != 0 && (M == Ranking || (!isPartOfWallTime(M) && !IsIdle)))
      (Count == Old.NumProfiles + New.NumProfiles ? Metrics : Incomplete)
          .push_back(M);
  }
  // One warning stands for all metrics of the heap.
  const bool LacksHeap = is_contained(Incomplete, metric::Allocs);
  if (LacksHeap)
    erase_if(Incomplete,
             [](Metric M) { return isOfHeap(M) && M != metric::Allocs; });

  Total.Old = Old.Total;
  Total.New = New.Total;
  judge(Total, Ranking);
  if (Old.ProfilesWith[metric::Cpu] == Old.NumProfiles &&
      New.ProfilesWith[metric::Cpu] == New.NumProfiles)
    Work = workOf(Total);

  std::map<StringRef, Namesakes> BySymbol;
  for (const Runs::Entry &E : Old.Functions)
    BySymbol[E.StableSymbol].Old.push_back(&E);
  for (const Runs::Entry &E : New.Functions)
    BySymbol[E.StableSymbol].New.push_back(&E);
  for (Namesakes &Group : make_second_range(BySymbol))
    pairUp(std::move(Group),
           [&](const Runs::Entry *Before, const Runs::Entry *After) {
             Change C;
             C.Subject = &(After ? After : Before)->Identity;
             C.OldSubject = Before ? &Before->Identity : nullptr;
             C.Old = Before ? Before->Measured : Measures();
             C.New = After ? After->Measured : Measures();
             judge(C, Ranking);
             if ((C.Old.IsUsed || C.New.IsUsed) &&
                 !(LacksHeap && C.Subject->Symbol == format::NoFunction))
               Functions.push_back(C);
             SpreadChange Timed(Before ? &Before->Durations : nullptr,
                                After ? &After->Durations : nullptr);
             Timed.Subject = C.Subject;
             if (Timed.Old || Timed.New)
               Spreads.push_back(std::move(Timed));
           });
  addPhases();

  const auto Size = [&](const Change &C) {
    return std::make_tuple(C.Self != Trend::Same, std::abs(C.growthOf(Ranking)),
                           std::abs(C.growthOf(metric::Calls)));
  };
  std::stable_sort(
      Functions.begin(), Functions.end(),
      [&](const Change &A, const Change &B) { return Size(A) > Size(B); });
}

void Comparison::addPhases() {
  std::map<std::vector<std::string>, std::array<const SpreadOverRuns *, 2>> All;
  for (const auto &[Path, Each] : Old.Phases)
    All[Path][0] = &Each;
  for (const auto &[Path, Each] : New.Phases)
    All[Path][1] = &Each;
  for (const auto &[Path, Sides] : All)
    Spreads.emplace_back(Sides[0], Sides[1]).Path = Path;
}

bool Comparison::exceeds(const Change &C, Metric M, double Percent) const {
  const double ScaleNs = (C.Old.IsUsed ? C.Old : C.New).ScaleNs;
  const double Least = isTime(M) ? std::max(1e6, ScaleNs / 100) : 0;
  if (trendOf(M, C.Old[M], C.New[M], Least) != Trend::Up)
    return false;
  const auto Exceeds = [&](Metric Grown, double Base) {
    return C.growthOf(Grown) * 100 > Base * Percent;
  };
  if (C.Old.IsUsed)
    return Exceeds(M, C.Old[M].mean());
  if (!isTime(M))
    return Exceeds(M, Total.Old[M].mean());
  // Idle threads add to the total wall time, but not to these two.
  return Exceeds(M, std::min(Total.Old[M].mean(), Old.ElapsedNs.mean())) ||
         (M == metric::Wall && Work && C.growthOf(metric::Cpu) >= Least &&
          Exceeds(metric::Cpu, Total.Old[metric::Cpu].mean()));
}

std::vector<const Change *> Comparison::offenders(Metric M,
                                                  double Percent) const {
  std::vector<const Change *> Offenders;
  for (const Change &C : Functions)
    if (exceeds(C, M, Percent))
      Offenders.push_back(&C);
  if (!isTime(M))
    stable_sort(Offenders, [M](const Change *A, const Change *B) {
      return A->growthOf(M) > B->growthOf(M);
    });
  else if (exceeds(Total, M, Percent))
    Offenders.push_back(&Total);
  else if (M == metric::Wall && Work && Work->growthOf(M) >= ShortRunNs &&
           exceeds(*Work, M, Percent))
    Offenders.push_back(&*Work);
  return Offenders;
}

} // namespace dwell
