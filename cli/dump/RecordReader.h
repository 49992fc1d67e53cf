// Adds the records between a dump's first and last lines to a recording.

#ifndef DWELL_CLI_DUMP_RECORDREADER_H
#define DWELL_CLI_DUMP_RECORDREADER_H

#include "cli/dump/PlaceReader.h"
#include "cli/dump/RowLayout.h"
#include "cli/dump/ScannedRows.h"
#include "cli/dump/SumGuard.h"
#include "cli/model/Recording.h"
#include "rt/abi/DumpFormat.h"

#include <array>

namespace dwell {

/// What the slow calls of a section say of its process.
struct Owner {
  /// It is 0 if the section has several processes.
  uint64_t Pid = 0;
  uint64_t StartedNs = 0;
};

/// What the numbers in one dump's threads stand for.
struct Numbering {
  /// The indexes that its sites had before Recording::finish.
  std::shared_ptr<std::vector<uint32_t>> Sites;
  std::shared_ptr<PlaceNumbering> Places;
  RowLayout Layout;
  std::vector<uint32_t> Paths;
  /// The key is the number of a section.
  std::map<uint64_t, Owner> Owners;
  bool SkipsWorkByLine = false;
};

/// The kinds of record that belong to the thread before them.
inline constexpr llvm::StringRef ThreadRecords[] = {
    "rows",  "samples",   "call_samples", "wait_samples", "work",   "phase",
    "timed", "slow_call", "typical_call", "subject",      "counter"};

class RecordReader {
public:
  explicit RecordReader(Recording &Into)
      : Into(Into), Sum(&Into), Places(*Into.Places) {}

  /// From now on only sites and places go to the recording, and all else goes
  /// to \p Other.
  void divertTo(Section &Other) { Sum = &Other; }

  /// From now on it passes over `work` records, which may be most of a dump.
  void skipWorkByLine() { SkipsWorkByLine = true; }

  void beginDump();
  void endDump();
  /// Ends a dump of which only the sites and modules were read.
  void endSites();

  /// Describes the dump that has just ended.
  Numbering numbering() const {
    return {Sites, Places.numbering(), Layout, Paths, Owners, SkipsWorkByLine};
  }
  /// Prepares to read that dump's threads again, and none of its sites. The
  /// reader then changes no table, so several may work at once.
  void resumeDump(const Numbering &Known);

  /// The calls of all rows so far, and those of the rows without a parent.
  uint64_t calls() const { return ColumnSums[format::Calls]; }
  uint64_t rootCalls() const { return RootCalls; }
  /// The CPU time of all rows so far that is an estimate.
  uint64_t estimatedNs() const { return EstimatedNs; }
  /// Whether the CPU time that no look placed is over a hundredth of all.
  bool hasUnplacedTime() const {
    return UnplacedNs > ColumnSums[format::CpuNs] / 100;
  }

  /// Reads \p Line without the JSON parser if it can, and returns whether it
  /// did. It can for rows and work that are formatted as the runtime writes
  /// them, and for a site whose exact text was in an earlier dump. Those are
  /// nearly all of a large input, apart from events, which it passes over.
  llvm::Expected<bool> readQuickly(llvm::StringRef Line);
  /// The same for a line that has been scanned already.
  llvm::Expected<bool> readQuickly(const ScannedRows &Scanned);

  llvm::Error read(llvm::StringRef Kind, Fields &Record, llvm::StringRef Line);

private:
  llvm::Error readColumns(Fields &Record);
  llvm::Error readRows(Fields &Record);
  llvm::Error readWork(Fields &Record);
  /// \p Lists is what follows the first bracket of a `work` record.
  llvm::Expected<bool> readWorkQuickly(llvm::StringRef Lists);
  llvm::Error readSite(Fields &Record, llvm::StringRef Line);
  llvm::Error readThread(Fields &Record);
  llvm::Error readPhase(Fields &Record);
  void addProcess(Fields &Record);
  llvm::Error readCall(llvm::StringRef Kind, Fields &Record);
  /// The module of \p New is a number in the current dump.
  llvm::Error addSite(Site New);
  llvm::Error addRow(const RowNumbers &Columns);

  Recording &Into;
  Section *Sum;
  PlaceReader Places;
  unsigned DumpsBegun = 0;
  llvm::StringMap<Site> SitesBySpelling;
  ScannedRows QuickRows;
  RowLayout Layout;
  bool HasColumnsRecord = false, IsResumed = false, SkipsWorkByLine = false;

  SumGuard Sums;
  std::array<uint64_t, format::NumRowColumns> ColumnSums{};
  uint64_t RootCalls = 0, EstimatedNs = 0, UnplacedNs = 0;

  // These map the current dump's numbers for sites, rows and phases to indexes
  // in the recording.
  std::shared_ptr<std::vector<uint32_t>> Sites;
  /// The unplaced sites and their numbers. They are added when a row may need
  /// them, because their definitions may follow them.
  std::vector<std::pair<uint32_t, Site>> Unplaced;
  std::vector<uint32_t> Rows, Paths;
  /// The path of each row, if the dump has the `phase` column.
  std::vector<uint32_t> RowPaths;
  struct PhasePlace {
    uint32_t Index;
    unsigned Depth;
  };
  std::vector<PhasePlace> Phases;
  std::map<uint64_t, Owner> Owners;
  Track *CurrentTrack = nullptr;
  /// What the slow calls of the current thread have in common.
  Occasion CurrentThread;
};

} // namespace dwell

#endif
