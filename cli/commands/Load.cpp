#include "cli/commands/Load.h"

#include "cli/analysis/ChoiceNotes.h"
#include "cli/analysis/Selection.h"
#include "cli/commands/LoadWork.h"
#include "cli/commands/Naming.h"
#include "cli/dump/Ancestors.h"
#include "cli/dump/Baselines.h"
#include "cli/dump/DumpFinder.h"
#include "cli/dump/DumpHeader.h"
#include "cli/dump/Faults.h"
#include "cli/dump/RunSorter.h"
#include "cli/model/Arithmetic.h"
#include "cli/support/OutputFile.h"
#include "cli/support/Progress.h"

using namespace llvm;

namespace dwell {
namespace {

Expected<DumpList> listBaselines(const Choices &Chosen) {
  return Chosen.Since.empty() ? DumpList() : findAndListDumps(Chosen.Since);
}

Error checkMetric(const DumpList &Dumps, const Recording &Sum, Metric M) {
  if (is_contained(metricsIn(Sum.Columns), M))
    return Error::success();
  if (M == metric::PeakBytes && Sum.Columns[format::Allocs])
    return failure("a span of time, as from --since or dwell record, has no "
                   "peak; --metric live-bytes shows what grew in it");
  if (M == metric::Work)
    return failure((Dumps.size() == 1 ? Dumps.front().File + " has no"
                                      : "none of the dumps has") +
                   " figures for --metric work; build the program with "
                   "--dwell-count=work");
  return failure(
      (Dumps.size() == 1 ? Dumps.front().File : "at least one of the dumps") +
      " has no figures for --metric " + definitionOf(M).Name +
      (isOfHeap(M) ? "; use dwell run --heap, or link with --dwell-heap"
                   : ", since it comes from an older release of dwell; rebuild "
                     "the program and run it again"));
}

Choice sinceChoice(const DumpsToRead &Given, const Choices &Chosen,
                   const Amounts &LeftOut) {
  Choice Since{"since", Chosen.Since, LeftOut};
  if (std::string Why = whyNoBaseline(Given.Dumps, Given.Baselines);
      !Why.empty())
    Since.Misses[Chosen.Since.front()] = std::move(Why);
  return Since;
}

/// Adds the chosen threads of \p Stored to \p Taken, one at a time. Returns
/// whether its processes count.
Expected<bool> takeChosen(DumpSet &Set, const StoredSection &Stored,
                          Selection &Select, Section &Taken) {
  bool Counts = false;
  const auto Apply = [&](Section &Piece) -> Error {
    Expected<bool> IsChosen = Select.apply(Piece);
    if (!IsChosen)
      return inFile(Stored.Dump->File, IsChosen.takeError());
    Counts |= *IsChosen;
    return Error::success();
  };
  Expected<Section> Rest =
      Set.load(Stored, /*WithTimelines=*/false,
               [&](const TrackKey &Key, Track Whole) -> Error {
                 Section Piece(Grouping::ByThread);
                 Piece.Processes = Stored.Processes;
                 Piece.add(Key, std::move(Whole));
                 if (Error E = Apply(Piece))
                   return E;
                 Piece.Processes.clear();
                 Taken.add(std::move(Piece));
                 return Error::success();
               });
  if (Error E = Rest ? Apply(*Rest) : Rest.takeError())
    return E;
  if (Counts)
    Taken.add(std::move(*Rest));
  return Counts;
}

/// Replaces the sum of all dumps with that of the chosen threads, each less its
/// baseline. \p Whole holds the amounts of the former.
Error chooseSections(const DumpsToRead &Given, const Choices &Chosen,
                     const Amounts &Whole, LoadedProfile &P) {
  Recording &Sum = P.Set->recording();
  if (Error E = P.Set->poolLooks())
    return E;
  if (!P.Set->hasBaselines() && Chosen.Since.empty() &&
      Chosen.Processes.empty() && Chosen.Threads.empty() &&
      Chosen.Phases.empty()) {
    append_range(P.Sections, make_pointer_range(P.Set->sections()));
    return P.Set->placePooledLooksInSum();
  }
  Sum.replaceSection(Section());
  Selection Select(Sum, Chosen);
  Section Taken;
  const Progress Step("Reading threads", P.Set->bytesToLoad());
  for (const StoredSection &Each : P.Set->sections()) {
    Expected<bool> Counts = takeChosen(*P.Set, Each, Select, Taken);
    if (!Counts)
      return Counts.takeError();
    if (*Counts)
      P.Sections.push_back(&Each);
  }
  Select.addWarningsTo(Taken.Warnings);
  Sum.replaceSection(std::move(Taken));
  if (!Chosen.Since.empty())
    P.ChoicesInForce.push_back(
        sinceChoice(Given, Chosen, remainderOf(Whole, Select.seen())));
  Select.addChoicesTo(P.ChoicesInForce);
  return Error::success();
}

Error nameSamples(Recording &Sum, const Choices &Chosen,
                  const KeptFiles &Kept) {
  BitVector Sampled(Sum.Places->places().size());
  for (const Track &T : make_second_range(Sum.Tracks))
    Sum.Places->markPlaces(T.samples(), Sampled);
  Expected<std::vector<std::string>> Warnings =
      namePlaces(*Sum.Places, Chosen.Binaries, Kept, Sampled);
  if (Warnings)
    Sum.Warnings.insert(Warnings->begin(), Warnings->end());
  return Warnings.takeError();
}

/// Globs are matched in the profile as it is without them, which then has to be
/// made again.
void summariseInto(LoadedProfile &P, const Recording &Sum,
                   const Choices &Chosen) {
  const auto Summarise = [&] {
    ChoiceList InForce = std::move(P.ChoicesInForce);
    static_cast<Profile &>(P) = {};
    static_cast<Profile &>(P) = summarise(Sum, Chosen, P.Rules);
    P.ChoicesInForce = std::move(InForce);
  };
  Summarise();
  P.Rules = PathRules(P, Chosen);
  if (!P.Rules.isEmpty())
    Summarise();
}

void warnOfOrphan(LoadedProfile &P, const Process &Orphan) {
  P.WhyUnusedAreMissing =
      describe(Orphan) +
      " is a forked child, and the first dump of its run was not found, so "
      "the unused functions that it inherited are missing; put that dump in "
      "the same folder, or name it too";
  P.Warnings.push_back(P.WhyUnusedAreMissing);
}

} // namespace

Expected<LoadedProfile> loadProfile(DumpsToRead Given, const Choices &Chosen,
                                    const KeptFiles &Kept) {
  const Ancestors Above =
      Chosen.NeedsUnused ? findAncestors(Given.Dumps) : Ancestors();
  append_range(Given.Ancestors, Above.Dumps);
  Given.NeedsWorkByLine = Chosen.UsesWorkByLine;
  auto Set = DumpSet::read(Given);
  if (!Set)
    return Set.takeError();
  LoadedProfile P;
  P.Set = std::move(*Set);
  P.Inputs = filesOf(Given.Dumps);
  append_range(P.Inputs, filesOf(Given.Baselines));

  Recording &Sum = P.Set->recording();
  if (Error E = checkMetric(Given.Dumps, Sum, Chosen.Ranking))
    return E;
  Amounts Whole;
  for (const Track &T : make_second_range(Sum.Tracks))
    Whole += totalOf(Sum, T, Chosen.IsRaw);
  if (Error E = chooseSections(Given, Chosen, Whole, P))
    return E;
  if (Chosen.UsesSamples || Sum.lacksProbes())
    if (Error E = nameSamples(Sum, Chosen, Kept))
      return E;
  summariseInto(P, Sum, Chosen);
  // Only the tables are needed from here on.
  Sum.replaceSection(Section());

  for (Choice &Each : P.ChoicesInForce)
    Each.Whole = Whole;
  if (!Chosen.AllowsMisses)
    if (Error E = checkChoices(P.ChoicesInForce))
      return E;
  if (!Above.Orphans.empty())
    warnOfOrphan(P, Above.Orphans.front());
  return P;
}

Expected<LoadedProfile> loadProfile(ArrayRef<std::string> Dumps,
                                    const Choices &Chosen,
                                    const KeptFiles &Kept) {
  DumpsToRead Given;
  if (Error E = findAndListDumps(Dumps).moveInto(Given.Dumps))
    return E;
  if (Error E = listBaselines(Chosen).moveInto(Given.Baselines))
    return E;
  return loadProfile(std::move(Given), Chosen, Kept);
}

Error checkSparesDumps(StringRef Path, ArrayRef<std::string> Inputs) {
  if (!wouldReplace(Path))
    return Error::success();
  if (Error E = checkNotAnInput(Path, Inputs))
    return E;
  if (holdsDump(Path))
    return failure(Path + ": this is a dump, which the output would replace; "
                          "choose another name, or remove it first");
  return Error::success();
}

Expected<LoadedRuns> loadRuns(const std::string &Path, Choices Chosen,
                              bool NeedsWork) {
  Chosen.AllowsMisses = true;
  Chosen.UsesWorkByLine |= NeedsWork;
  DumpList Listed, Baselines;
  if (Error E = findAndListDumps(Path).moveInto(Listed))
    return E;
  if (Error E = listBaselines(Chosen).moveInto(Baselines))
    return E;
  LoadedRuns Side;
  Side.Inputs = filesOf(Listed);
  append_range(Side.Inputs, filesOf(Baselines));
  for (RunsOfProgram &Program : sortIntoRuns(std::move(Listed))) {
    for (StoredRun &Run : Program) {
      Expected<LoadedProfile> P =
          loadProfile(DumpsToRead{std::move(Run.Dumps), Baselines}, Chosen);
      if (!P)
        return P.takeError();
      if (Run.IsUneven)
        P->Warnings.push_back(
            P->Inputs.front() +
            " merges more runs of some programs than of others, so their means "
            "are unknown; compare the dumps that it was made of");
      const std::vector<uint32_t> Entries = Side.add(*P, Run.Repeats);
      if (NeedsWork && P->has(metric::Work) && !Entries.empty())
        if (Error E = addWorkOfPrograms(*P, Chosen, Entries, Run.Repeats, Side))
          return E;
    }
    Side.endProgram();
  }
  return Side;
}

} // namespace dwell
