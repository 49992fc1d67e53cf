#include "cli/analysis/Match.h"

#include "cli/analysis/Labels.h"
#include "cli/support/Failure.h"
#include "cli/support/Text.h"
#include "common/names/Spellings.h"

using namespace llvm;

namespace dwell {
namespace {

using Spellings = std::vector<std::string>;

bool matchesTail(const std::string &Glob, const std::string &Name,
                 StringRef Separator) {
  for (StringRef Tail = Name; !Tail.empty();
       Tail = Tail.split(Separator).second)
    if (globMatches(Glob, Name.c_str() + (Name.size() - Tail.size())))
      return true;
  return false;
}

/// Returns the names by which a glob can match a function. The first of them is
/// used in suggestions.
Spellings namesOf(const Function &F, const std::string &Label) {
  Spellings Names =
      F.Name == F.Symbol ? Spellings{F.Name} : spellingsOf(F.Symbol, F.File);
  Names.push_back(Label);
  return Names;
}

Error noMatch(StringRef Glob, ArrayRef<Spellings> All,
              function_ref<bool(uint32_t)> Eligible) {
  std::vector<StringRef> Names;
  for (uint32_t I = 0; I != All.size(); ++I)
    if (Eligible(I))
      for (StringRef Name = All[I].front(); !Name.empty();
           Name = Name.split("::").second)
        Names.push_back(Name);
  const std::string Hint = suggestion(Glob.trim('*'), Names);
  return failure("no function matches '" + Glob + "'" +
                 (Hint.empty() ? "; an inlined function has no row unless it "
                                 "is built with --dwell-keep, or samples find "
                                 "it and --inside is given"
                               : Hint));
}

} // namespace

Matcher::Matcher(const Profile &P) : P(P) {
  const std::vector<std::string> Labels = labelsOf(P);
  for (size_t I = 0; I != Labels.size(); ++I)
    All.push_back(namesOf(P.Functions[I], Labels[I]));
}

Error Matcher::mark(StringRef Glob, function_ref<bool(uint32_t)> Eligible,
                    StringRef WhyIneligible, std::vector<bool> &Chosen) const {
  const bool IsFile =
      Glob.take_front(5) != "src::" && Glob.consume_front("src:");
  const std::string Wanted = Glob.str();
  const auto Matches = [&](uint32_t I, bool Loosely) {
    if (IsFile)
      return matchesTail(Wanted, P.Functions[I].File, "/");
    if (Loosely)
      return matchesTail(Wanted, All[I].front(), "::");
    return any_of(All[I], [&](const std::string &Name) {
      return globMatches(Wanted, Name.c_str());
    });
  };
  bool Found = false;
  bool FoundIneligible = false;
  for (const bool Loosely : {false, true}) {
    for (uint32_t I = 0; I != All.size(); ++I) {
      if (!Matches(I, Loosely))
        continue;
      if (Eligible(I))
        Chosen[I] = Found = true;
      else
        FoundIneligible = true;
    }
    if (Found)
      return Error::success();
  }
  if (FoundIneligible)
    return failure("what matches '" + Glob + "' " + WhyIneligible);
  if (IsFile)
    return failure("no function is in a file that matches '" + Glob + "'");
  return noMatch(Glob, All, Eligible);
}

Expected<std::vector<bool>>
matchFunctions(const Profile &P, ArrayRef<std::string> Globs,
               function_ref<bool(uint32_t)> Eligible, StringRef WhyIneligible) {
  std::vector<bool> Chosen(P.Functions.size());
  if (Globs.empty()) {
    for (uint32_t I = 0; I != Chosen.size(); ++I)
      Chosen[I] = Eligible(I);
    return Chosen;
  }
  const Matcher Names(P);
  for (const std::string &Glob : Globs)
    if (Error E = Names.mark(Glob, Eligible, WhyIneligible, Chosen))
      return E;
  return Chosen;
}

bool nameMatches(const std::string &Glob, const std::string &Name) {
  // A name that is copied from a report matches even if it holds brackets.
  return Glob == Name || globMatches(Glob, Name.c_str());
}

std::string whyNoRow(const Profile &P) {
  std::string Why = "was never called, or only where it is inlined";
  if (!P.ChoicesInForce.empty())
    Why.insert(0,
               "was left out by --" + P.ChoicesInForce.back().Option +
                   (P.ChoicesInForce.size() > 1 ? " or another choice" : "") +
                   ", or ");
  if (!P.ShowsInside && !P.Samples.empty())
    Why += ", or has no probes; --inside shows what samples found";
  return Why;
}

Expected<std::vector<bool>> matchCalled(const Profile &P,
                                        ArrayRef<std::string> Globs) {
  return matchFunctions(
      P, Globs, [&](uint32_t I) { return P.Functions[I].IsUsed; }, whyNoRow(P));
}

Expected<std::vector<bool>> matchTimings(const Profile &P,
                                         ArrayRef<std::string> Globs) {
  std::vector<bool> Chosen(P.Timings.size(), Globs.empty());
  if (Globs.empty())
    return Chosen;
  const Matcher Names(P);
  const auto IsTimed = [&](uint32_t I) {
    return P.Functions[I].Timing != NoIndex;
  };
  std::vector<bool> Functions(P.Functions.size());
  for (const std::string &Glob : Globs) {
    bool HasPhase = false;
    std::vector<StringRef> PhaseNames;
    for (size_t I = 0; I != Chosen.size(); ++I)
      if (P.Timings[I].isPhase()) {
        const std::string &Name = P.Phases[P.Timings[I].Phase].Name;
        PhaseNames.emplace_back(Name);
        if (nameMatches(Glob, Name))
          Chosen[I] = HasPhase = true;
      }
    const std::string Miss = toString(Names.mark(
        Glob, IsTimed,
        "has no timed call; mark it DWELL_TIMED or use --dwell-timed",
        Functions));
    if (Miss.empty() || HasPhase)
      continue;
    const std::string Hint = suggestion(StringRef(Glob).trim('*'), PhaseNames);
    if (Hint.empty())
      return failure(Miss);
    return failure("no phase matches '" + Twine(Glob) + "'" + Hint);
  }
  for (size_t I = 0; I != Functions.size(); ++I)
    if (Functions[I])
      Chosen[P.Functions[I].Timing] = true;
  return Chosen;
}

} // namespace dwell
