// Adds dumps up, and reads any one process of them again on demand. So a
// thousand threads need the memory of their sum and of a few, and the sites of
// a merged dump are read once.

#ifndef DWELL_CLI_DUMP_DUMPSET_H
#define DWELL_CLI_DUMP_DUMPSET_H

#include "cli/dump/StoredSection.h"
#include "cli/model/Difference.h"
#include "cli/model/LookPool.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace dwell {

struct DumpsToRead {
  DumpList Dumps;
  /// Earlier dumps of the same processes. Those of others are passed over.
  DumpList Baselines{};
  /// Only their sites are read.
  DumpList Ancestors{};
  bool NeedsWorkByLine = true;
};

class DumpSet {
public:
  /// An error names the file and the cause.
  static llvm::Expected<std::unique_ptr<DumpSet>>
  read(const DumpsToRead &Given);

  /// The tables that every section refers to, and at first the sum of the
  /// dumps, with no baseline taken off.
  Recording &recording() { return Sum; }

  /// In the order of their processes.
  llvm::ArrayRef<StoredSection> sections() const { return Sections; }
  bool hasBaselines() const { return !Baselines.empty(); }
  /// How much is read to load every section.
  uint64_t bytesToLoad() const;

  /// Lets the short threads of several processes share their looks, where that
  /// matters. The sections that are loaded then differ from the sum, which must
  /// still be in the recording.
  llvm::Error poolLooks();
  /// Makes the sum agree with the sections again. There must be no baselines.
  llvm::Error placePooledLooksInSum();

  /// Returns one of the sections, by thread and less its baseline.
  llvm::Expected<Section> load(const StoredSection &Wanted,
                               bool WithTimelines = false);
  /// The same, but it gives the tracks to \p Visit one at a time, and returns
  /// only the rest of the section.
  llvm::Expected<Section> load(const StoredSection &Wanted, bool WithTimelines,
                               TrackVisitor Visit);

private:
  llvm::Expected<Section> loadUnpooled(const StoredSection &Wanted,
                                       bool WithTimelines, TrackVisitor Visit);
  llvm::Error forEachShortTrack(llvm::function_ref<void(const Track &)> Visit);

  Recording Sum;
  /// The result of Recording::finish.
  std::vector<uint32_t> MovedSites;
  std::vector<StoredSection> Sections, Baselines;
  bool HasUnplacedTime = false;
  std::optional<LookPool> Pool;
};

} // namespace dwell

#endif
