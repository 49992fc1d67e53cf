// Adds the records between a dump's first and last lines to a recording.

#ifndef DWELL_CLI_READER_RECORDREADER_H
#define DWELL_CLI_READER_RECORDREADER_H

#include "cli/model/Recording.h"
#include "cli/reader/Fields.h"
#include "rt/abi/DumpFormat.h"

#include <array>

namespace dwell {

class RecordReader {
public:
  explicit RecordReader(Recording &Into) : Into(Into) {}

  void beginDump();

  /// Reads \p Line without the JSON parser if it can, and says whether it did.
  /// Nearly all of a large job is rows as the runtime spells them, and sites
  /// that an earlier dump spelled the same way.
  llvm::Expected<bool> readQuickly(llvm::StringRef Line);

  llvm::Error read(llvm::StringRef Kind, Fields &Record, llvm::StringRef Line);

private:
  using RowNumbers = std::array<int64_t, format::NumRowColumns>;

  llvm::Error readSite(Fields &Record, llvm::StringRef Line);
  llvm::Error readThread(Fields &Record);
  llvm::Error readPhase(Fields &Record);
  llvm::Error addSite(const Site &New);
  llvm::Error addRow(llvm::ArrayRef<int64_t> Columns);
  /// A field that will be added to others of its name.
  uint64_t summand(Fields &Record, llvm::StringRef Kind, llvm::StringRef Name);
  void noteSum(uint64_t &Sum, uint64_t Value);

  Recording &Into;
  unsigned DumpsBegun = 0;
  llvm::StringMap<Site> SitesBySpelling;
  std::vector<RowNumbers> QuickRows;

  // Grand totals. While they fit, so does every sum that is made later.
  llvm::StringMap<uint64_t> FieldSums;
  std::array<uint64_t, format::NumRowColumns> ColumnSums{};
  bool HasOverflowed = false;

  // From the dump's numbering to the recording's.
  std::vector<uint32_t> Sites;
  std::vector<uint32_t> Rows;
  struct PhasePlace {
    uint32_t Index;
    unsigned Depth;
  };
  std::vector<PhasePlace> Phases;
  Track *CurrentTrack = nullptr;
};

} // namespace dwell

#endif
