// Where the threads of one process are in a dump that has been read.

#ifndef DWELL_CLI_DUMP_STOREDSECTION_H
#define DWELL_CLI_DUMP_STOREDSECTION_H

#include "cli/dump/DumpList.h"
#include "cli/dump/RecordReader.h"

namespace dwell {

struct IndexedDump : StoredDump {
  Numbering Numbers;
};

struct StoredSection {
  std::shared_ptr<const IndexedDump> Dump;
  /// It has several if an older release merged them.
  std::vector<Process> Processes;
  std::set<std::string> Warnings;
  /// Where each of its thread and timeline records starts.
  std::vector<LineSource::Position> Threads, Timelines;
  /// The calls of all its rows, and those of the rows without a parent.
  uint64_t Calls = 0, RootCalls = 0;
  /// The earlier section that is to be taken from it, if any.
  const StoredSection *Baseline = nullptr;
};

/// Reads \p Dump from \p Source, and adds its sections to \p Sections.
llvm::Error readAndIndex(const StoredDump &Dump, LineSource &Source,
                         RecordReader &Reader,
                         std::vector<StoredSection> &Sections);

} // namespace dwell

#endif
