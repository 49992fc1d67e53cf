#include "cli/analysis/Runs.h"

#include "cli/analysis/Load.h"
#include "cli/model/Recording.h"
#include "cli/reader/DumpFinder.h"
#include "cli/support/Names.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {

Expected<Runs> Runs::load(const std::string &Path) {
  Expected<FileList> Files = findDumps(Path);
  if (!Files)
    return Files.takeError();
  const std::vector<FileList> Each = splitIntoRuns(*Files);
  Runs Side(Each.size());
  for (size_t Run = 0; Run != Each.size(); ++Run) {
    Expected<LoadedProfile> P = loadProfile(Each[Run]);
    if (!P)
      return P.takeError();
    Side.add(Run, *P);
  }
  return Side;
}

void Runs::add(size_t Run, const Profile &P) {
  // Ticks fall on a function at random, so their count's variance is its mean.
  const double TickNs =
      P.Ticks == 0 ? 0
                   : static_cast<double>(P.TotalEvidence.SampledNs) / P.Ticks;
  for (const Function &F : P.Functions) {
    // Rust's instantiations differ only in their hashes, and become one.
    Function Stable = F;
    if (!F.IsDynamic)
      Stable.Symbol = stableSymbol(F.Symbol);
    const auto [It, IsNew] =
        Indexes.try_emplace(identityOf(Stable), Functions.size());
    if (IsNew)
      Functions.push_back({F, Stable.Symbol, Measures(Count)});
    Measures &M = Functions[It->second].Measured;
    M.IsUsed |= F.IsUsed;
    M.Calls.add(Run, F.Calls);
    M.SelfNs.add(Run, F.SelfNs, TickNs * F.SelfEvidence.SampledNs);
  }
  Total.IsUsed = true;
  Total.Calls.add(Run, P.TotalCalls);
  Total.SelfNs.add(Run, P.TotalNs, TickNs * P.TotalEvidence.SampledNs);
  WallNs.add(Run, P.WallNs);
  for (const std::string &Text : P.Warnings) {
    std::string Words = Text;
    erase_if(Words, [](char C) { return !isAlpha(C); });
    if (WarningKinds.insert(Words).second)
      Warnings.push_back(Text);
  }
}

} // namespace dwell
