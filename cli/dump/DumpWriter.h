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

  /// Writes a track of the current section. It may not hold threads of several
  /// names.
  void writeTrack(const Track &T, uint64_t Tid);

  /// Writes the other tracks of the current section, and its timelines and
  /// warnings, and goes on to the next.
  void add(const Section &Next);

  /// Writes its arguments, the names that the places have by now, and the end.
  void finish(const std::set<std::string> &Warnings = {},
              const SourceDigests &MoreSources = {});

private:
  void writeProcess(const Process &P);
  void writeSites();
  void writeColumns();
  void writePaths();
  /// The number under which each row was written, and each share of one.
  struct RowNumbering {
    std::vector<int64_t> Rows;
    std::map<std::pair<uint32_t, uint32_t>, int64_t> Shares;
  };
  RowNumbering writeRows(const Track &T);
  void writeRow(int64_t Parent, uint32_t Site, const ColumnValues &Values,
                int64_t Phase);
  void writeSamples(const Track &T, const RowNumbering &Written);
  void writeWork(const Track &T, const RowNumbering &Written);
  void writePhases(const std::vector<PhaseRow> &Phases);
  llvm::json::Value sectionField() const;

  const Recording &Tables;
  RecordWriter Out;
  PlaceWriter Places;
  WrittenNumbers Numbers;
  uint64_t SectionNumber = 0;
};

} // namespace dwell

#endif
