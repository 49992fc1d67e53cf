// Adds dumps up, and reads any one process of them again on demand. So a
// thousand processes need the memory of their sum and of one, and the sites of
// a merged dump are read once.

#ifndef DWELL_CLI_DUMP_DUMPSET_H
#define DWELL_CLI_DUMP_DUMPSET_H

#include "cli/dump/StoredSection.h"
#include "cli/model/LookPool.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace dwell {

struct DumpsToRead {
  DumpList Dumps;
  /// Earlier dumps of the same processes. Those of others are passed over.
  DumpList Baselines{};
  /// Only their sites are read.
  DumpList Ancestors{};
};

class DumpSet {
public:
  /// Tells \p Progress how many of the dumps are done. An error names the file
  /// and the cause.
  static llvm::Expected<std::unique_ptr<DumpSet>>
  read(const DumpsToRead &Given,
       llvm::function_ref<void(size_t)> Progress = {});

  /// The tables that every section refers to, and at first the sum of the
  /// dumps, with no baseline taken off.
  Recording &recording() { return Sum; }

  /// In the order of their processes.
  llvm::ArrayRef<StoredSection> sections() const { return Sections; }
  bool hasBaselines() const { return !Baselines.empty(); }

  /// Lets the short threads of several processes share their looks, where that
  /// matters. The sections that are loaded then differ from the sum.
  llvm::Error poolLooks();
  bool hasPool() const { return Pool.has_value(); }

  /// Returns one of the sections, by thread and less its baseline.
  llvm::Expected<Section> load(const StoredSection &Wanted,
                               bool WithTimelines = false);

private:
  llvm::Expected<Section> loadUnpooled(const StoredSection &Wanted,
                                       bool WithTimelines);
  llvm::Expected<Section> loadWhole(const StoredSection &Wanted,
                                    bool WithTimelines);
  llvm::Error readThreads(const StoredSection &Wanted, Section &Into);
  llvm::Error readTimelines(const StoredSection &Wanted, Section &Into);

  Recording Sum;
  /// The result of Recording::finish.
  std::vector<uint32_t> MovedSites;
  std::vector<StoredSection> Sections, Baselines;
  bool HasUnplacedTime = false;
  std::optional<LookPool> Pool;
};

} // namespace dwell

#endif
