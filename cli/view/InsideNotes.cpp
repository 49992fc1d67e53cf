#include "cli/view/InsideNotes.h"

#include "cli/analysis/CpuTime.h"
#include "cli/support/Units.h"
#include "cli/view/Cells.h"

using namespace llvm;

namespace dwell {
namespace {

constexpr size_t MostNotes = 3;
/// A function gets a note only with this share of the whole, and with enough
/// samples behind the note.
constexpr double LeastPercent = 5;
constexpr uint64_t LeastSamples = 10;

std::string kernelCauses(uint64_t FaultNs, uint64_t AllNs) {
  return wholePercent(percentOf(AllNs - FaultNs, AllNs)) + " system calls, " +
         wholePercent(percentOf(FaultNs, AllNs)) +
         " page faults and interrupts";
}

std::string describe(const Profile &P, const InsideShare &Share) {
  const Function &F = P.Functions[Share.Inside];
  if (F.Symbol == KernelName)
    return "the kernel (" + kernelCauses(Share.FaultNs, Share.CpuNs) + ")";
  const Cell Name = nameCells({&F}).front();
  return Name.Note.empty() ? Name.Text : Name.Text + " " + Name.Note;
}

/// Returns the innermost inside function that holds over half of \p SelfNs.
const InsideShare *mostOf(const Profile &P, const Function &F,
                          uint64_t SelfNs) {
  const InsideShare *Best = nullptr;
  for (const InsideShare &Each : P.InsideShares)
    if (&P.Functions[Each.Function] == &F && Each.CpuNs > SelfNs / 2 &&
        Each.Samples >= LeastSamples && (!Best || Each.Depth > Best->Depth))
      Best = &Each;
  return Best;
}

void noteKernel(const Profile &P, Footnotes &Notes) {
  uint64_t AllNs = 0, FaultNs = 0;
  for (const InsideShare &Each : P.InsideShares)
    if (P.Functions[Each.Inside].Symbol == KernelName) {
      AllNs += Each.CpuNs;
      FaultNs += Each.FaultNs;
    }
  if (AllNs != 0)
    Notes.add(std::string(KernelName) + " is " + kernelCauses(FaultNs, AllNs) +
              ".");
}

} // namespace

void addInsideNotes(const Profile &P, ArrayRef<const Function *> Shown,
                    Footnotes &Notes) {
  if (P.ShowsInside) {
    if (any_of(Shown,
               [](const Function *F) { return F->Symbol == KernelName; }))
      noteKernel(P, Notes);
    return;
  }
  // Samples say nothing about waits, so the shares are of CPU time.
  if (!hasCpuTime(P) || P.Ranking == metric::Wait ||
      P.Ranking == metric::NoCore || isCountedInRows(P.Ranking))
    return;
  size_t Count = 0;
  for (const Function *F : Shown) {
    const uint64_t SelfNs = F->Self[metric::Cpu];
    if (Count == MostNotes ||
        percentOf(SelfNs, P.Total[metric::Cpu]) < LeastPercent)
      continue;
    if (const InsideShare *Most = mostOf(P, *F, SelfNs))
      Notes.add(nameCells({F}).front().Text + ": " +
                wholePercent(percentOf(Most->CpuNs, SelfNs)) +
                " of its own CPU time is in " + describe(P, *Most) +
                (Count++ == 0 ? "; --inside shows such rows." : "."));
  }
}

} // namespace dwell
