#include "cli/commands/Combine.h"

#include "cli/commands/Naming.h"
#include "cli/dump/DumpWriter.h"
#include "cli/view/ProgressBar.h"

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
Error writeSections(DumpSet &Set, ArrayRef<Sections> Equals, const Terminal &T,
                    DumpWriter &Writer, BitVector &Sampled) {
  const ProgressBar Bar(T, Equals.size(), "process");
  for (size_t I = 0; I != Equals.size(); Bar.show(++I)) {
    Section Sum(Grouping::ByThread);
    for (const StoredSection &Each : Equals[I]) {
      Expected<Section> Own = Set.load(Each, /*WithTimelines=*/true);
      if (!Own)
        return Own.takeError();
      Sum.add(std::move(*Own));
    }
    Sum.markSampledPlaces(Sampled);
    Writer.add(Sum);
  }
  return Error::success();
}

Expected<std::unique_ptr<DumpSet>> readWithProgress(const DumpsToRead &Given,
                                                    const Terminal &T) {
  const ProgressBar Bar(T, Given.Dumps.size(), "dump");
  return DumpSet::read(Given, [&](size_t Done) { Bar.show(Done); });
}

} // namespace

Expected<std::vector<std::string>> writeCombined(const DumpsToRead &Given,
                                                 const CombineOptions &Options,
                                                 const Terminal &T,
                                                 raw_ostream &OS) {
  if (Error E = checkBinaries(Options.Binaries))
    return E;
  auto Set = readWithProgress(Given, T);
  if (!Set)
    return Set.takeError();
  Recording &Tables = (*Set)->recording();
  Tables.replaceSection(Section());
  Tables.Warnings.insert(Options.Warnings.begin(), Options.Warnings.end());

  const std::vector<Sections> Equals = groupEquals((*Set)->sections());
  DumpWriter Writer(Tables, processesOf(Equals, Options.Run), OS);
  BitVector Sampled(Tables.Places->places().size());
  if (Error E = writeSections(**Set, Equals, T, Writer, Sampled))
    return E;
  Expected<std::vector<std::string>> Warnings =
      namePlaces(*Tables.Places, Options.Binaries, &T, Sampled);
  if (Warnings)
    Writer.finish(Tables.Warnings);
  return Warnings;
}

} // namespace dwell
