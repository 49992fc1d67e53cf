#include "cli/analysis/SampledLines.h"

#include "cli/analysis/SystemHeaders.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace dwell {

using Level = SampleStack::Level;

bool SampledLineSums::isHidden(const Level &At) {
  return Decided.hides(At.Function) || Decided.hides(At.Host);
}

SampledLineSums::Sum *SampledLineSums::lineOf(const Level &At) {
  if (!At.At || At.At->File.empty() || isHidden(At))
    return nullptr;
  Sum *&Known = ByLevel[{At.Host, At.Function, At.At}];
  if (!Known)
    Known = &Lines[{At.Host, At.Function, At.At->File, At.At->Line}];
  return Known;
}

void SampledLineSums::addInclusive(ArrayRef<Level> Levels, uint32_t Callee,
                                   const Figures &Time, bool IsCounted) {
  ++Turn;
  for (const Level &Each : reverse(Levels)) {
    if (Sum *Line = lineOf(Each)) {
      if (std::exchange(Line->Turn, Turn) != Turn) {
        Line->CalleesInTurn.clear();
        if (!IsCounted)
          Line->addInclusive(Time);
      }
      if (Callee != NoIndex && !is_contained(Line->CalleesInTurn, Callee)) {
        Line->CalleesInTurn.push_back(Callee);
        Line->Calls[Callee].addInclusive(Time);
      }
    }
    if (!isHidden(Each))
      Callee = Each.Function;
  }
}

void SampledLineSums::addRunning(ArrayRef<Level> Levels, const Figures &Time,
                                 uint64_t NoCoreNs) {
  ++Turn;
  for (const Level &Each : reverse(Levels)) {
    if (Sum *Line = lineOf(Each);
        Line && std::exchange(Line->Turn, Turn) != Turn)
      Line->addSelf(Time);
    if (!isHidden(Each) && !foldsIntoCaller(P.Functions[Each.Function]))
      break;
  }
  addInclusive(Levels, NoIndex, Time, /*IsCounted=*/false);
  ++Turn;
  for (const Level &Each : Levels)
    if (Sum *Line = P.Functions[Each.Host].isInside() ? nullptr : lineOf(Each);
        Line && std::exchange(Line->Turn, Turn) != Turn)
      for (const Metric M : {metric::Wall, metric::Wait, metric::NoCore})
        Line->Inclusive[M] += NoCoreNs;
}

void SampledLineSums::addCalling(ArrayRef<Level> Levels, const Sample &Call,
                                 uint32_t Callee, const Figures &Time) {
  addInclusive(Levels, Decided.hides(Callee) ? NoIndex : Callee, Time,
               /*IsCounted=*/Call.Role == CallRole::Nested);
  for (const Level &Each : Levels)
    if (Sum *Line = lineOf(Each)) {
      const uint32_t Earlier = std::exchange(Line->CallPlace, Call.Place);
      Line->HasSeveralCalls |= Earlier != NoIndex && Earlier != Call.Place;
      Line->Recurs |= Call.Role != CallRole::First;
    }
}

void SampledLineSums::addWork(ArrayRef<Level> Levels, const LineWork &Work) {
  addRunning(Levels, workFigures(Work.Work), /*NoCoreNs=*/0);
  ++Turn;
  for (const Level &Each : Levels)
    if (Sum *Line = lineOf(Each);
        Line && std::exchange(Line->Turn, Turn) != Turn)
      Line->CallsMade += Work.Calls;
}

void SampledLineSums::moveInto(Profile &Sums) && {
  for (auto &[Key, Line] : Lines) {
    for (auto &[Callee, Call] : Line.Calls) {
      Call.Line = Sums.SampledLines.size();
      Call.Callee = Callee;
      Sums.SampledCalls.push_back(Call);
    }
    std::tie(Line.Host, Line.Function, std::ignore, Line.Line) = Key;
    Line.File = std::get<StringRef>(Key).str();
    Line.InclusiveIsRough |= Line.HasSeveralCalls && Line.Recurs;
    Sums.SampledLines.push_back(Line);
  }
}

Figures workFigures(uint64_t Work) {
  Figures F;
  F.Self[metric::Work] = F.Inclusive[metric::Work] = Work;
  return F;
}

void boundSampledLines(Profile &P) {
  const auto Bound = [](Figures &Part, const Amounts &Whole) {
    for (const Metric M :
         {metric::Wall, metric::Cpu, metric::Wait, metric::NoCore})
      Part.Inclusive[M] =
          std::max(std::min(Part.Inclusive[M], Whole[M]), Part.Self[M]);
  };
  // Under --focus, a host may have lines only for what was inlined into it.
  for (SampledLine &Line : P.SampledLines)
    if (const Function &Host = P.Functions[Line.Host];
        Host.IsUsed && !Host.isInside())
      Bound(Line, Host.Inclusive);
  for (SampledCall &Call : P.SampledCalls)
    Bound(Call, P.SampledLines[Call.Line].Inclusive);
}

} // namespace dwell
