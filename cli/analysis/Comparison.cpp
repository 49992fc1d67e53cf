#include "cli/analysis/Comparison.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <map>

using namespace llvm;

namespace dwell {
namespace {

using Entries = std::vector<const Runs::Entry *>;
using PairVisitor =
    function_ref<void(const Runs::Entry *, const Runs::Entry *)>;

/// The functions of one symbol on both sides.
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

/// Pairs those whose paths end alike for longest, which survives a move of the
/// checkout, and within a file in the order of their lines.
void pairUp(Namesakes Left, PairVisitor Visit) {
  constexpr size_t MostComponents = 64;
  size_t Depth = 0;
  for (Entries *Side : {&Left.Old, &Left.New}) {
    sort(*Side, [](const Runs::Entry *A, const Runs::Entry *B) {
      return std::tie(A->Identity.File, A->Identity.Line) <
             std::tie(B->Identity.File, B->Identity.Line);
    });
    for (const Runs::Entry *E : *Side)
      Depth = std::max(Depth, StringRef(E->Identity.File).count('/') + 1);
  }
  const auto IsPlain = [&] {
    return Left.Old.empty() || Left.New.empty() ||
           Left.Old.size() + Left.New.size() == 2;
  };
  for (Depth = std::min(Depth, MostComponents); Depth != 0 && !IsPlain();
       --Depth) {
    std::map<StringRef, Namesakes> ByTail;
    for (const Runs::Entry *E : std::exchange(Left.Old, {}))
      ByTail[lastComponents(E->Identity.File, Depth)].Old.push_back(E);
    for (const Runs::Entry *E : std::exchange(Left.New, {}))
      ByTail[lastComponents(E->Identity.File, Depth)].New.push_back(E);
    for (const Namesakes &Alike : make_second_range(ByTail)) {
      const size_t Pairs = std::min(Alike.Old.size(), Alike.New.size());
      for (size_t I = 0; I != Pairs; ++I)
        Visit(Alike.Old[I], Alike.New[I]);
      append_range(Left.Old, drop_begin(Alike.Old, Pairs));
      append_range(Left.New, drop_begin(Alike.New, Pairs));
    }
  }
  // The only one of its name has moved to another file.
  if (Left.Old.size() == 1 && Left.New.size() == 1) {
    Visit(Left.Old.front(), Left.New.front());
    return;
  }
  for (const Runs::Entry *E : Left.Old)
    Visit(E, nullptr);
  for (const Runs::Entry *E : Left.New)
    Visit(nullptr, E);
}

Trend trendOf(const Series &Old, const Series &New, double Least) {
  const double Difference = New.mean() - Old.mean();
  if (std::abs(Difference) < Least || !New.differsFrom(Old))
    return Trend::Same;
  return Difference > 0 ? Trend::Up : Trend::Down;
}

void judge(Change &C, double TotalNs) {
  // Without repeats the machine's noise is unknown, and a tenth is usual.
  const bool HasRepeats = C.Old.SelfNs.runs() + C.New.SelfNs.runs() > 2;
  const auto TimeTrend = [&](const Series &Before) {
    return trendOf(
        Before, C.New.SelfNs,
        std::max(Before.mean() * (HasRepeats ? 0.02 : 0.1), TotalNs / 200));
  };
  C.Calls = trendOf(C.Old.Calls, C.New.Calls, 0);
  C.Self = TimeTrend(C.Old.SelfNs);
  if (C.Calls == Trend::Same)
    C.SelfPerCall = C.Self;
  else if (C.Old.Calls.mean() != 0 && C.New.Calls.mean() != 0)
    C.SelfPerCall =
        TimeTrend(C.Old.SelfNs.scaled(C.New.Calls.mean() / C.Old.Calls.mean()));
}

/// Whether \p Figure grew beyond the noise, by \p Percent and by \p Least.
bool grew(const Change &C, const Change &Total, Series Measures::*Figure,
          double Percent, double Least) {
  const Series &Old = C.Old.*Figure;
  const Series &New = C.New.*Figure;
  const double Base = C.Old.IsUsed ? Old.mean() : (Total.Old.*Figure).mean();
  return trendOf(Old, New, Least) == Trend::Up &&
         (New.mean() - Old.mean()) * 100 > Base * Percent;
}

} // namespace

Comparison::Comparison(const Runs &Old, const Runs &New) : Old(Old), New(New) {
  const double TotalNs =
      std::max(Old.Total.SelfNs.mean(), New.Total.SelfNs.mean());
  Total.Old = Old.Total;
  Total.New = New.Total;
  judge(Total, TotalNs);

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
             C.Old = Before ? Before->Measured : Measures(Old.Count);
             C.New = After ? After->Measured : Measures(New.Count);
             judge(C, TotalNs);
             if (C.Old.IsUsed || C.New.IsUsed)
               Functions.push_back(std::move(C));
           });

  const auto Size = [](const Change &C) {
    return std::make_tuple(C.Self != Trend::Same, std::abs(C.selfChangeNs()),
                           std::abs(C.callsChange()));
  };
  std::stable_sort(
      Functions.begin(), Functions.end(),
      [&](const Change &A, const Change &B) { return Size(A) > Size(B); });
}

std::vector<const Change *> Comparison::callOffenders(double Percent) const {
  std::vector<const Change *> Offenders;
  for (const Change &C : Functions)
    if (grew(C, Total, &Measures::Calls, Percent, 0))
      Offenders.push_back(&C);
  stable_sort(Offenders, [](const Change *A, const Change *B) {
    return A->callsChange() > B->callsChange();
  });
  return Offenders;
}

std::vector<const Change *> Comparison::timeOffenders(double Percent) const {
  const double LeastNs = std::max(1e6, Total.Old.SelfNs.mean() / 100);
  std::vector<const Change *> Offenders;
  for (const Change &C : Functions)
    if (grew(C, Total, &Measures::SelfNs, Percent, LeastNs))
      Offenders.push_back(&C);
  if (grew(Total, Total, &Measures::SelfNs, Percent, LeastNs))
    Offenders.push_back(&Total);
  return Offenders;
}

} // namespace dwell
