#include "cli/dump/DumpSet.h"

#include "cli/dump/Baselines.h"
#include "cli/dump/DumpReader.h"
#include "cli/dump/Faults.h"
#include "cli/model/Difference.h"

using namespace llvm;

namespace dwell {

static Error readUnlessGone(const StoredDump &Dump,
                            function_ref<Error(LineSource &)> Read) {
  auto Source = Dump.open();
  if (!Source && Dump.hasVanished()) {
    consumeError(Source.takeError());
    return Error::success();
  }
  return inFile(Dump.File, Source ? Read(**Source) : Source.takeError());
}

Expected<std::unique_ptr<DumpSet>>
DumpSet::read(const DumpsToRead &Given, function_ref<void(size_t)> Progress) {
  auto Set = std::make_unique<DumpSet>();
  RecordReader Reader(Set->Sum);
  const auto Index = [&](const StoredDump &Dump,
                         std::vector<StoredSection> &Into) {
    return readUnlessGone(Dump, [&](LineSource &Source) {
      return readAndIndex(Dump, Source, Reader, Into);
    });
  };
  size_t Done = 0;
  for (const StoredDump &Each : Given.Dumps) {
    if (Error E = Index(Each, Set->Sections))
      return E;
    if (Progress)
      Progress(++Done);
  }
  Set->HasUnplacedTime = Reader.hasUnplacedTime();
  Section Unwanted;
  Reader.divertTo(Unwanted);
  for (const StoredDump &Each : baselinesFor(Given.Dumps, Given.Baselines))
    if (Error E = Index(Each, Set->Baselines))
      return E;
  for (const StoredDump &Each : Given.Ancestors)
    if (Error E = readUnlessGone(Each, [&](LineSource &Source) {
          return readSites(Source, Reader);
        }))
      return E;
  Set->MovedSites = Set->Sum.finish();
  if (!Set->Baselines.empty())
    Set->Sum.dropColumn(format::PeakBytes);

  if (Error E = pairWithBaselines(Set->Sections, Set->Baselines))
    return E;
  stable_sort(Set->Sections,
              [](const StoredSection &A, const StoredSection &B) {
                return A.Processes < B.Processes;
              });
  return Set;
}

Error DumpSet::readThreads(const StoredSection &Wanted, Section &Into) {
  auto Source = Wanted.Dump->open();
  if (!Source)
    return Source.takeError();
  RecordReader Reader(Sum);
  Reader.divertTo(Into);
  Reader.resumeDump(Wanted.Dump->Numbers);
  const size_t KnownPlaces = Sum.Places->places().size();
  for (const LineSource::Position &At : Wanted.Threads) {
    if (Error E = (*Source)->seek(At))
      return E;
    if (Error E = readThread(**Source, Reader))
      return E;
  }
  if (Reader.calls() != Wanted.Calls ||
      Sum.Places->places().size() != KnownPlaces)
    return changedWhileRead();
  for (auto &Entry : Into.Tracks)
    Entry.second.finish(MovedSites, Sum.Sites);
  return Error::success();
}

static void nameThreads(Timeline &Line, const Section &Own) {
  for (const Event &Each : Line.Events)
    if (Each.Kind == EventKind::ThreadEnd)
      Line.ThreadNames[Each.Tid] = Line.Texts[Each.Text];
  for (const auto &[Name, Tid] : make_first_range(Own.Tracks))
    if (Tid != 0)
      Line.ThreadNames[Tid] = Name;
}

Error DumpSet::readTimelines(const StoredSection &Wanted, Section &Into) {
  auto Source = Wanted.Dump->open();
  if (!Source)
    return Source.takeError();
  std::vector<uint32_t> Sites = *Wanted.Dump->Numbers.Sites;
  if (!MovedSites.empty())
    for (uint32_t &Each : Sites)
      Each = MovedSites[Each];
  for (const LineSource::Position &At : Wanted.Timelines) {
    Timeline &New = Into.Timelines.emplace_back();
    TimelineReader Reader(Sites, Wanted.Dump->Numbers.Paths, New);
    if (Error E = (*Source)->seek(At))
      return E;
    if (Error E = readTimeline(**Source, Reader))
      return E;
    nameThreads(New, Into);
  }
  return Error::success();
}

Expected<Section> DumpSet::loadWhole(const StoredSection &Wanted,
                                     bool WithTimelines) {
  Section Own(Grouping::ByThread);
  Own.Processes = Wanted.Processes;
  Own.Warnings = Wanted.Warnings;
  if (Error E = readThreads(Wanted, Own))
    return inFile(Wanted.Dump->File, std::move(E));
  if (WithTimelines && !Wanted.Timelines.empty())
    if (Error E = readTimelines(Wanted, Own))
      return inFile(Wanted.Dump->File, std::move(E));
  return Own;
}

Expected<Section> DumpSet::loadUnpooled(const StoredSection &Wanted,
                                        bool WithTimelines) {
  Expected<Section> Own = loadWhole(Wanted, WithTimelines);
  if (!Own && Wanted.Dump->hasVanished()) {
    consumeError(Own.takeError());
    Section Empty(Grouping::ByThread);
    Empty.Processes = Wanted.Processes;
    Empty.Warnings.insert(Wanted.Dump->File +
                          " was removed while it was read, so its work is "
                          "missing");
    return Empty;
  }
  if (!Own || !Wanted.Baseline)
    return Own;
  Expected<Section> Earlier =
      loadWhole(*Wanted.Baseline, /*WithTimelines=*/false);
  if (!Earlier)
    return Earlier.takeError();
  subtractTracks(*Own, *Earlier, Sum.Paths);
  return Own;
}

Error DumpSet::poolLooks() {
  if (!HasUnplacedTime || Sections.size() < 2)
    return Error::success();
  Pool.emplace();
  for (const StoredSection &Each : Sections) {
    Expected<Section> Own = loadUnpooled(Each, /*WithTimelines=*/false);
    if (!Own)
      return Own.takeError();
    for (const Track &Thread : make_second_range(Own->Tracks))
      Pool->add(Thread);
  }
  return Error::success();
}

Expected<Section> DumpSet::load(const StoredSection &Wanted,
                                bool WithTimelines) {
  Expected<Section> Own = loadUnpooled(Wanted, WithTimelines);
  if (Own && Pool)
    for (Track &Thread : make_second_range(Own->Tracks))
      Pool->place(Thread);
  return Own;
}

} // namespace dwell
