#include "cli/analysis/Selection.h"

#include "cli/support/Failure.h"
#include "cli/support/Text.h"
#include "cli/support/Units.h"
#include "common/names/Spellings.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {
namespace {

/// A name that is copied from a report matches even if it holds brackets.
bool matches(const std::string &Glob, const std::string &Name) {
  return Glob == Name || globMatches(Glob, Name.c_str());
}

std::string noMatch(StringRef Noun, StringRef Glob,
                    const std::set<std::string> &Known) {
  constexpr size_t MostNames = 6;
  const std::vector<StringRef> Names(Known.begin(), Known.end());
  std::string Hint = suggestion(Glob.trim('*'), Names);
  if (Hint.empty() && !Names.empty()) {
    Hint = (Names.size() == 1 ? "; there is only '" : "; there are '") +
           join(ArrayRef<StringRef>(Names).take_front(MostNames), "', '") + "'";
    if (Names.size() > MostNames)
      Hint += " and " + formatCount(Names.size() - MostNames) + " more";
  }
  return ("no " + Noun + " matches '" + Glob + "'" + Hint).str();
}

} // namespace

Amounts totalOf(const Recording &Tables, const Track &T, bool IsRaw) {
  const MetricList Present = metricsIn(Tables.Columns);
  Amounts Total;
  for (const Row &R : T.rows()) {
    Amounts Own;
    for (const Metric M : Present)
      Own[M] = evaluate(definitionOf(M).Amount, R.Values, Own, IsRaw);
    if (Tables.Sites[R.Site].Kind == SiteKind::Line)
      Own[metric::Calls] = 0;
    Total += Own;
  }
  return Total;
}

bool Selection::Filter::takes(ArrayRef<std::string> Names,
                              ArrayRef<std::string> Ids) {
  if (Result.Values.empty())
    return true;
  Known.insert(Names.begin(), Names.end());
  bool IsTaken = false;
  for (const std::string &Glob : Result.Values)
    if (const auto Matches =
            [&](const std::string &Name) { return matches(Glob, Name); };
        any_of(Names, Matches) || any_of(Ids, Matches)) {
      Matched.insert(Glob);
      IsTaken = true;
    }
  return IsTaken;
}

Selection::Selection(const Recording &Tables, const Choices &Chosen)
    : Tables(Tables), IsRaw(Chosen.IsRaw),
      Processes{{"process", Chosen.Processes}},
      Threads{{"thread", Chosen.Threads}} {}

bool Selection::takes(const Process &P) {
  std::vector<std::string> Ids{utostr(P.Pid), kindOf(P)};
  if (P.Rank)
    Ids.push_back(utostr(*P.Rank));
  // `rank 3` means no pid, but a glob such as `r*` must not match it.
  if (is_contained(Processes.Result.Values, idOf(P)))
    Ids.push_back(idOf(P));
  return Processes.takes({P.Program, P.label()}, Ids);
}

Expected<bool> Selection::apply(Section &Own) {
  const size_t Taken =
      count_if(Own.Processes, [&](const Process &P) { return takes(P); });
  if (Taken != 0 && Taken != Own.Processes.size())
    return failure("its processes were added up when it was merged, so "
                   "--process cannot tell them apart; name the dumps that it "
                   "was made of");
  const bool IsTaken = Taken != 0 || Processes.Result.Values.empty();
  for (auto It = Own.Tracks.begin(); It != Own.Tracks.end();) {
    const auto &[Name, Tid] = It->first;
    const Amounts Total = totalOf(Tables, It->second, IsRaw);
    Seen += Total;
    std::vector<std::string> Ids;
    if (Tid != 0)
      Ids.push_back(utostr(Tid));
    if (IsTaken && Threads.takes(Name, Ids)) {
      ++It;
      continue;
    }
    (IsTaken ? Threads : Processes).Result.LeftOut += Total;
    It = Own.Tracks.erase(It);
  }
  return IsTaken && (Threads.Result.Values.empty() || !Own.Tracks.empty());
}

void Selection::addChoicesTo(ChoiceList &InForce) const {
  for (const Filter *Each : {&Processes, &Threads}) {
    if (Each->Result.Values.empty())
      continue;
    Choice &Added = InForce.emplace_back(Each->Result);
    for (const std::string &Glob : Added.Values)
      if (Each->Matched.count(Glob) == 0)
        Added.Misses[Glob] = noMatch(Added.Option, Glob, Each->Known);
  }
}

Error checkPhases(const Section &Sum, ArrayRef<std::string> Globs) {
  if (Globs.empty())
    return Error::success();
  std::set<std::string> Known;
  for (const Track &T : make_second_range(Sum.Tracks))
    for (const PhaseRow &Each : T.phases())
      Known.insert(Each.Name);
  for (const std::string &Glob : Globs)
    if (none_of(Known,
                [&](const std::string &Name) { return matches(Glob, Name); }))
      return failure(noMatch("phase", Glob, Known));
  return failure("the dump does not say what ran inside each phase, so --phase "
                 "cannot choose from it; 'dwell phases' shows their times");
}

} // namespace dwell
