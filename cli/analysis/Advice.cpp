#include "cli/analysis/Advice.h"

#include "cli/support/Units.h"
#include "common/names/Names.h"
#include "common/names/Spellings.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {
namespace {

constexpr double LargePercent = 10;
constexpr double NoticeableNs = 1e6;
constexpr size_t MostSkips = 4;
constexpr double LeastSkipPercent = 4, LeastSkippedPercent = 50;

std::string escapedForGlob(StringRef Text) {
  std::string Glob;
  for (const char C : Text) {
    if (StringRef("\\*?[").contains(C))
      Glob += '\\';
    Glob += C;
  }
  return Glob;
}

/// Returns the qualified name without template arguments, such as
/// `ns::Map::find`, which the compile options accept. Returns nothing for a
/// name that versions of the demangler might spell differently.
std::optional<std::string> plainName(const Function &F) {
  std::string Name = withoutArgumentsOrTags(qualifiedName(F.Symbol));
  const auto IsPlain = [](char C) {
    return isAlnum(C) || StringRef(":_~").contains(C);
  };
  if (!all_of(Name, IsPlain))
    return std::nullopt;
  return Name;
}

std::string globFor(const Profile &P, const Function &F) {
  const std::optional<std::string> Name = plainName(F);
  // Instantiations of one template have the same file and line, and overloads
  // do not.
  const auto IsOverload = [&](const Function &Other) {
    return Other.IsUsed && &Other != &F &&
           (F.Line == 0 || Other.Line != F.Line || Other.File != F.File) &&
           is_contained(spellingsOf(Other.Symbol, Other.File), *Name);
  };
  return Name && none_of(P.Functions, IsOverload) ? *Name
                                                  : escapedForGlob(F.Symbol);
}

/// Such a function's probe costs as little as it can. Where levels are mixed,
/// this is also true of one with brief paths.
bool isOnlyCounted(const Profile &P, const Function &F) {
  return P.HasUnknownPaths && F.HasBriefPath;
}

} // namespace

std::optional<Advice> adviseOn(const Profile &P) {
  int64_t Hits = 0;
  for (const SourceLine &Line : P.Lines)
    Hits += Line.Self[metric::Calls];
  uint64_t Probed = P.Total[metric::Calls] + Hits;
  for (const Function &F : P.Functions)
    if (isOnlyCounted(P, F))
      Probed -= F.calls();
  const double CostNs = P.TotalEvidence.probeCostNs(Probed);
  Advice Result;
  Result.ProbePercent =
      100 * CostNs / std::max<double>({CostNs, 1, 1.0 * P.TotalEvidence.RawNs});
  if (CostNs < NoticeableNs || Result.ProbePercent < LargePercent)
    return std::nullopt;
  Result.LinesDominate = Hits > P.Total[metric::Calls];
  Result.ClockIsPrecise = any_of(
      P.Processes, [](const Process &Each) { return Each.Clock == "precise"; });

  // Probe cost is charged to the caller as well as the callee, but only
  // skipping the callee removes it. Functions are therefore ranked by their
  // calls and not by their probe cost.
  std::vector<uint32_t> Busiest;
  for (uint32_t I = 0; I != P.Functions.size(); ++I) {
    const Function &F = P.Functions[I];
    if (!F.isExternal() && !F.IsDynamic && !isOnlyCounted(P, F) &&
        percentOf(F.calls(), Probed) >= LeastSkipPercent)
      Busiest.push_back(I);
  }
  std::stable_sort(Busiest.begin(), Busiest.end(), [&](uint32_t A, uint32_t B) {
    return P.Functions[A].calls() > P.Functions[B].calls();
  });
  Busiest.resize(std::min(Busiest.size(), MostSkips));
  for (const uint32_t I : Busiest) {
    Result.Skips.push_back({I, globFor(P, P.Functions[I])});
    Result.SkippedPercent += percentOf(P.Functions[I].calls(), Probed);
  }
  if (Result.SkippedPercent < LeastSkippedPercent)
    Result.Skips.clear();
  return Result;
}

} // namespace dwell
