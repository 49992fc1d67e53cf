#include "cli/analysis/CutStacks.h"

#include "cli/analysis/Wording.h"
#include "cli/support/Units.h"
#include "common/names/Names.h"

#include "llvm/Support/Path.h"

#include <cmath>
#include <map>

using namespace llvm;

namespace dwell {

static std::string chiefPlaceOfCuts(const Profile &P) {
  std::map<StringRef, uint64_t> BySymbol, ByModule;
  uint64_t AllNs = 0;
  for (const Sample &S : P.Samples) {
    if (S.isCutShort())
      AllNs += S.Ns;
    // A stack that was cut above its context does not say where.
    if (S.End != StackEnd::Cut)
      continue;
    const Place &Last = P.Places->places()[P.Places->placesOf(S).back()];
    if (const auto Frames = P.Places->framesOf(Last); !Frames.empty())
      BySymbol[Frames.back()->Symbol] += S.Ns;
    if (Last.Module != NoIndex)
      ByModule[P.Places->modules()[Last.Module].Path] += S.Ns;
  }
  for (const auto &[Symbol, Ns] : BySymbol)
    if (!Symbol.empty() && Ns > AllNs / 2)
      return shortName(readableName(Symbol, ""), Detail::Bare);
  for (const auto &[Path, Ns] : ByModule)
    if (Ns > AllNs / 2)
      return sys::path::filename(Path).str();
  return "";
}

std::string noteOnCutStacks(const Profile &P) {
  const double Percent = percentOf(P.CutShortNs, P.SampledNs);
  if (Percent <= limit::LeastCutPercent)
    return "";
  const std::string Share = std::to_string(std::lround(Percent));
  const std::string Where = chiefPlaceOfCuts(P);
  return Where.empty() ? say(phrase::CutStacks, Share)
                       : say(phrase::CutStacksIn, Share, Where);
}

} // namespace dwell
