#include "cli/commands/Combine.h"

#include "cli/commands/Naming.h"
#include "cli/dump/DumpWriter.h"
#include "cli/dump/SampledSources.h"
#include "cli/support/Progress.h"

using namespace llvm;

namespace dwell {
namespace {

using Sections = ArrayRef<StoredSection>;

/// Nothing orders sections whose process records are equal, so they become one.
std::vector<Sections> groupEquals(Sections Left) {
  std::vector<Sections> Equals;
  for (; !Left.empty(); Left = Left.drop_front(Equals.back().size()))
    Equals.push_back(Left.take_until([&](const StoredSection &Each) {
      return Left.front().Processes < Each.Processes;
    }));
  return Equals;
}

std::vector<std::vector<Process>> processesOf(ArrayRef<Sections> Equals,
                                              const std::string &RunId) {
  std::vector<std::vector<Process>> All;
  for (const Sections Alike : Equals) {
    All.emplace_back();
    for (const StoredSection &Each : Alike)
      append_range(All.back(), Each.Processes);
    if (!RunId.empty())
      for (Process &Each : All.back())
        Each.Run = RunId;
  }
  return All;
}

/// Marks in \p Sampled the places that the samples name.
Error writeSections(DumpSet &Set, ArrayRef<Sections> Equals, DumpWriter &Writer,
                    BitVector &Sampled) {
  const Progress Step("Writing threads", Set.bytesToLoad());
  for (const Sections Alike : Equals) {
    Section Sum(Grouping::ByThread);
    const auto Take = [&](const TrackKey &Key, Track Each) {
      Set.recording().Places->markPlaces(Each.samples(), Sampled);
      // A track is held only if another section may add to it.
      if (Alike.size() == 1)
        Writer.writeTrack(Each, Key.second);
      else
        Sum.add(Key, std::move(Each));
      return Error::success();
    };
    for (const StoredSection &Each : Alike) {
      Expected<Section> Rest = Set.load(Each, /*WithTimelines=*/true, Take);
      if (!Rest)
        return Rest.takeError();
      Sum.add(std::move(*Rest));
    }
    Writer.add(Sum);
  }
  return Error::success();
}

} // namespace

Expected<std::vector<std::string>> writeCombined(const DumpsToRead &Given,
                                                 const CombineOptions &Options,
                                                 raw_ostream &OS) {
  if (Error E = checkBinaries(Options.Binaries))
    return E;
  auto Set = DumpSet::read(Given);
  if (!Set)
    return Set.takeError();
  Recording &Tables = (*Set)->recording();
  Tables.replaceSection(Section());
  Tables.Warnings.insert(Options.Warnings.begin(), Options.Warnings.end());

  const std::vector<Sections> Equals = groupEquals((*Set)->sections());
  DumpWriter Writer(Tables, processesOf(Equals, Options.Run), OS);
  BitVector Sampled(Tables.Places->places().size());
  if (Error E = writeSections(**Set, Equals, Writer, Sampled))
    return E;
  Expected<std::vector<std::string>> Warnings =
      namePlaces(*Tables.Places, Options.Binaries, Options.Kept, Sampled);
  if (Warnings)
    Writer.finish(Tables.Warnings,
                  Options.SourceOwner
                      ? digestSampledSources(Tables, *Options.SourceOwner)
                      : SourceDigests());
  return Warnings;
}

} // namespace dwell
