#include "cli/dump/DumpSet.h"

#include "cli/dump/Baselines.h"
#include "cli/dump/DumpReader.h"
#include "cli/dump/Faults.h"
#include "cli/dump/SectionReader.h"
#include "cli/support/Progress.h"
#include "cli/support/WorkAhead.h"

using namespace llvm;

namespace dwell {
namespace {

/// Returns null for a dump that may vanish and has.
Expected<std::unique_ptr<LineSource>> openUnlessGone(const StoredDump &Dump) {
  auto Source = Dump.open();
  if (Source)
    return Source;
  if (!Dump.hasVanished())
    return inFile(Dump.File, Source.takeError());
  consumeError(Source.takeError());
  return nullptr;
}

/// Gives \p Dumps to \p Reader in their order. Other threads scan the rows of
/// the next few meanwhile.
Error readInOrder(const DumpList &Dumps, RecordReader &Reader,
                  std::vector<StoredSection> &Sections) {
  // The reader scans the rest of a larger dump itself, which bounds the memory.
  constexpr uint64_t MostBytesAhead = 8 << 20;
  struct OpenDump {
    std::unique_ptr<LineSource> Source;
    RowsByLine Rows;
  };
  std::vector<OpenDump> Open(Dumps.size());
  uint64_t AllBytes = 0;
  for (const StoredDump &Each : Dumps)
    AllBytes += Each.Bytes;
  const unsigned Workers = workersFor(Dumps.size(), AllBytes);
  const Progress Step("Reading dumps", AllBytes);
  return workAhead(
      Dumps.size(), Workers,
      [&](size_t I) -> Error {
        if (Error E = openUnlessGone(Dumps[I]).moveInto(Open[I].Source))
          return E;
        if (Open[I].Source && Workers != 0)
          Open[I].Rows = scanAhead(*Open[I].Source,
                                   std::min(Dumps[I].Bytes, MostBytesAhead));
        return Error::success();
      },
      [&](size_t I) -> Error {
        const OpenDump Own = std::move(Open[I]);
        if (!Own.Source)
          return Error::success();
        return inFile(Dumps[I].File, readAndIndex(Dumps[I], *Own.Source,
                                                  Own.Rows, Reader, Sections));
      });
}

Error readAncestors(const DumpList &Dumps, RecordReader &Reader) {
  for (const StoredDump &Each : Dumps) {
    auto Source = openUnlessGone(Each);
    if (!Source)
      return Source.takeError();
    if (*Source)
      if (Error E = readSites(**Source, Reader))
        return inFile(Each.File, std::move(E));
  }
  return Error::success();
}

/// What is left after a baseline may be short, however long the whole is.
bool mayHaveShortTrack(const StoredSection &S) {
  return S.Baseline || any_of(make_second_range(S.Tracks),
                              std::mem_fn(&StoredTrack::MayBeShort));
}

} // namespace

Expected<std::unique_ptr<DumpSet>> DumpSet::read(const DumpsToRead &Given) {
  auto Set = std::make_unique<DumpSet>();
  RecordReader Reader(Set->Sum);
  if (!Given.NeedsWorkByLine)
    Reader.skipWorkByLine();
  if (Error E = readInOrder(Given.Dumps, Reader, Set->Sections))
    return E;
  Set->HasUnplacedTime = Reader.hasUnplacedTime();
  Section Unwanted;
  Reader.divertTo(Unwanted);
  if (Error E = readInOrder(baselinesFor(Given.Dumps, Given.Baselines), Reader,
                            Set->Baselines))
    return E;
  if (Error E = readAncestors(Given.Ancestors, Reader))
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

uint64_t DumpSet::bytesToLoad() const {
  uint64_t Bytes = 0;
  for (const StoredSection &Each : Sections)
    Bytes += Each.bytesToLoad();
  return Bytes;
}

Expected<Section> DumpSet::loadUnpooled(const StoredSection &Wanted,
                                        bool WithTimelines,
                                        TrackVisitor Visit) {
  Section Rest(Grouping::ByThread);
  Rest.Processes = Wanted.Processes;
  SectionReader Later(Wanted, Sum, MovedSites);
  if (Error E = Later.open()) {
    if (!Wanted.Dump->hasVanished())
      return E;
    consumeError(std::move(E));
    Rest.Warnings.insert(Wanted.Dump->File +
                         " was removed while it was read, so its work is "
                         "missing");
    return Rest;
  }
  Rest.Warnings = Wanted.Warnings;
  if (WithTimelines)
    if (Error E = Later.readTimelines(Rest.Timelines))
      return E;

  const TrackSource Tracks = Later.tracks();
  if (!Wanted.Baseline) {
    for (const TrackKey &Key : Tracks.Keys) {
      Expected<Track> Whole = Tracks.Load(Key);
      if (Error E = Whole ? Visit(Key, std::move(*Whole)) : Whole.takeError())
        return E;
    }
    return Rest;
  }
  SectionReader Earlier(*Wanted.Baseline, Sum, MovedSites);
  if (Error E = Earlier.open())
    return E;
  EndedCalls Ended(Wanted.Baseline->Processes.front().WrittenNs);
  if (Error E =
          subtractTracks(Tracks, Earlier.tracks(), Sum.Paths, Ended, Visit))
    return E;
  for (Timeline &Each : Rest.Timelines)
    Ended.takeFrom(Each);
  return Rest;
}

/// Other threads read the sections, and \p Visit is called on this one.
Error DumpSet::forEachShortTrack(function_ref<void(const Track &)> Visit) {
  std::vector<const StoredSection *> Wanted;
  uint64_t AllBytes = 0, DoneBytes = 0;
  for (const StoredSection &Each : Sections)
    if (mayHaveShortTrack(Each)) {
      Wanted.push_back(&Each);
      AllBytes += Each.bytesToLoad();
    }
  std::vector<std::vector<Track>> Short(Wanted.size());
  Progress Step("Pooling short threads", AllBytes);
  return workAhead(
      Wanted.size(), workersFor(Wanted.size(), AllBytes),
      [&](size_t I) {
        const auto Keep = [&](const TrackKey &, Track Each) {
          if (LookPool::isShort(Each))
            Short[I].push_back(std::move(Each));
          return Error::success();
        };
        return loadUnpooled(*Wanted[I], /*WithTimelines=*/false, Keep)
            .takeError();
      },
      [&](size_t I) {
        for (const Track &Each : std::exchange(Short[I], {}))
          Visit(Each);
        Step.reach(DoneBytes += Wanted[I]->bytesToLoad());
        return Error::success();
      });
}

Error DumpSet::poolLooks() {
  if (!HasUnplacedTime || Sections.size() < 2)
    return Error::success();
  Pool.emplace(Sum.Tracks.begin()->second);
  return forEachShortTrack([&](const Track &Each) { Pool->add(Each); });
}

Error DumpSet::placePooledLooksInSum() {
  if (!Pool)
    return Error::success();
  return forEachShortTrack([&](const Track &Each) {
    Pool->place(Each, Sum.Tracks.begin()->second);
  });
}

Expected<Section> DumpSet::load(const StoredSection &Wanted, bool WithTimelines,
                                TrackVisitor Visit) {
  const bool IsPooled = Pool && mayHaveShortTrack(Wanted);
  return loadUnpooled(Wanted, WithTimelines,
                      [&](const TrackKey &Key, Track Each) {
                        if (IsPooled && LookPool::isShort(Each))
                          Pool->place(Each, Each);
                        return Visit(Key, std::move(Each));
                      });
}

Expected<Section> DumpSet::load(const StoredSection &Wanted,
                                bool WithTimelines) {
  std::map<TrackKey, Track> Tracks;
  Expected<Section> Own =
      load(Wanted, WithTimelines, [&](const TrackKey &Key, Track Each) {
        Tracks.emplace(Key, std::move(Each));
        return Error::success();
      });
  if (Own)
    Own->Tracks = std::move(Tracks);
  return Own;
}

} // namespace dwell
