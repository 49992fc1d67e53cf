#include "cli/analysis/PathRules.h"

#include "cli/analysis/Match.h"

using namespace llvm;

namespace dwell {
namespace {

struct PathOption {
  const char *Name;
  std::vector<std::string> Choices::*Globs;
  PathRules::Effect Does;
  Fate OfLeftOut;
};

constexpr PathOption Options[] = {
    {"ignore", &Choices::Ignore, PathRules::Ignores, Fate::Ignored},
    {"focus", &Choices::Focus, PathRules::Focuses, Fate::Unfocused},
    {"hide", &Choices::Hide, PathRules::Hides, Fate::Hidden}};

/// Returns the functions that the values of \p C match, and notes its misses.
std::vector<bool> match(const Profile &P, const Matcher &Names,
                        PathRules::Effect Does, Choice &C) {
  const std::string Why = whyNoRow(P);
  const auto IsUsed = [&](uint32_t I) { return P.Functions[I].IsUsed; };
  const auto HasProbes = [&](uint32_t I) { return !P.Functions[I].isInside(); };
  std::vector<bool> Matched(P.Functions.size());
  for (const std::string &Glob : C.Values) {
    std::string Miss = toString(Names.mark(Glob, IsUsed, Why, Matched));
    // To leave out a function that this run did not call is no mistake.
    if (!Miss.empty() &&
        (Does == PathRules::Focuses ||
         errorToBool(Names.mark(Glob, HasProbes, Why, Matched))))
      C.Misses[Glob] = std::move(Miss);
  }
  return Matched;
}

} // namespace

PathRules::PathRules(Profile &Whole, const Choices &Chosen) {
  for (const PathOption &Each : Options)
    if (!(Chosen.*Each.Globs).empty())
      InForce |= Each.Does;
  if (isEmpty())
    return;

  const Matcher Names(Whole);
  std::vector<uint8_t> ByFunction(Whole.Functions.size());
  std::map<Fate, Choice> ByFate;
  for (const PathOption &Each : Options) {
    Choice &C = ByFate[Each.OfLeftOut] = {Each.Name, Chosen.*Each.Globs};
    const std::vector<bool> Matched = match(Whole, Names, Each.Does, C);
    for (size_t I = 0; I != Matched.size(); ++I)
      if (Matched[I])
        ByFunction[I] |= Each.Does;
  }
  for (size_t I = 0; I != ByFunction.size(); ++I)
    Effects.add(Whole.Functions[I], ByFunction[I]);

  Fates Decided(Whole, *this);
  for (uint32_t I = 0; I != Whole.Contexts.size(); ++I)
    ByFate[Decided.of(I)].LeftOut += Whole.Contexts[I].Self;
  for (auto &Entry : ByFate)
    if (!Entry.second.Values.empty())
      Whole.ChoicesInForce.push_back(std::move(Entry.second));
}

unsigned PathRules::effectsOn(const Function &F) const {
  const uint32_t Found = isEmpty() ? NoIndex : Effects.find(F);
  return Found == NoIndex ? 0 : Found;
}

unsigned Fates::effectsOn(uint32_t FunctionIndex) {
  while (Functions.size() <= FunctionIndex)
    Functions.push_back(Rules.effectsOn(P.Functions[Functions.size()]));
  return Functions[FunctionIndex];
}

Fates::Known Fates::decide(const Context &C) {
  const Known AboveRoots{Rules.hasFocus() ? Fate::Unfocused : Fate::Kept,
                         NoIndex};
  const Known Above = C.Parent == NoIndex ? AboveRoots : Contexts[C.Parent];
  const unsigned Effects = effectsOn(C.Function);
  if (Above.Own == Fate::Ignored || (Effects & PathRules::Ignores) != 0)
    return {Fate::Ignored, NoIndex};
  if (Above.Own == Fate::Unfocused && (Effects & PathRules::Focuses) == 0)
    return {Fate::Unfocused, NoIndex};
  if ((Effects & PathRules::Hides) != 0)
    return {Fate::Hidden, Above.Heir};
  return {Fate::Kept, C.Function};
}

Fate Fates::of(uint32_t ContextIndex) {
  if (Rules.isEmpty())
    return Fate::Kept;
  while (Contexts.size() <= ContextIndex)
    Contexts.push_back(decide(P.Contexts[Contexts.size()]));
  return Contexts[ContextIndex].Own;
}

bool Fates::hides(uint32_t FunctionIndex) {
  return (effectsOn(FunctionIndex) & PathRules::Hides) != 0;
}

uint32_t Fates::heirOf(uint32_t ContextIndex) {
  return of(ContextIndex) == Fate::Kept ? P.Contexts[ContextIndex].Function
                                        : Contexts[ContextIndex].Heir;
}

} // namespace dwell
