// Writes one dump of many processes, a section at a time. Its bytes do not
// depend on the order in which anything was read.

#ifndef DWELL_CLI_DUMP_DUMPWRITER_H
#define DWELL_CLI_DUMP_DUMPWRITER_H

#include "cli/dump/PlaceWriter.h"

namespace dwell {

class DumpWriter {
public:
  /// Writes all that comes before the threads. \p Sections holds the processes
  /// of each section, and \p Tables their sites and places.
  DumpWriter(const Recording &Tables,
             llvm::ArrayRef<std::vector<Process>> Sections,
             llvm::raw_ostream &OS);

  /// Writes the threads and warnings of the next section. No track may hold
  /// threads of several names.
  void add(const Section &Next);

  /// Writes \p Warnings, the names that the places have by now, and the end.
  void finish(const std::set<std::string> &Warnings = {});

private:
  void writeProcess(const Process &P);
  void writeSites();
  void writeColumns();
  /// Returns the number under which each row was written.
  std::vector<int64_t> writeRows(const std::vector<Row> &Rows);
  void writePhases(const std::vector<PhaseRow> &Phases);
  void writeTrack(const Track &T, uint64_t Tid);
  llvm::json::Value sectionField() const;

  const Recording &Tables;
  RecordWriter Out;
  PlaceWriter Places;
  std::vector<uint32_t> SiteNumbers;
  uint64_t SectionNumber = 0;
};

} // namespace dwell

#endif
