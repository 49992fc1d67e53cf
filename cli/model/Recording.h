// The sum of one or more dumps, in the form in which they were written: times
// include probe cost, and each line has rows of its own. Nothing is derived
// yet, so the sum is exact and does not depend on the dumps' order.

#ifndef DWELL_CLI_MODEL_RECORDING_H
#define DWELL_CLI_MODEL_RECORDING_H

#include "cli/model/SourceDigests.h"
#include "cli/model/Timeline.h"
#include "cli/model/Track.h"

#include <map>
#include <set>

namespace dwell {

/// Which threads share a track.
enum class Grouping : uint8_t { All, ByName, ByThread };

/// The name and id of a track's threads. Whichever of them the grouping ignores
/// is empty or 0, and so is the id of threads that have ended.
using TrackKey = std::pair<std::string, uint64_t>;

/// What one or more processes recorded. Its sites and places are indexes into
/// the tables of a Recording.
struct Section {
  explicit Section(Grouping Threads = Grouping::All) : Threads(Threads) {}

  /// Adds \p New to the track that it belongs to.
  Track &addThread(const Thread &New);
  /// \p Other must be grouped at least as finely as this one.
  void add(Section Other);
  void add(const TrackKey &Key, Track Other);

  Grouping Threads;
  std::vector<Process> Processes;
  std::map<TrackKey, Track> Tracks;
  std::set<std::string> Warnings;
  /// They are large, so they are read only on request.
  std::vector<Timeline> Timelines;

private:
  Track &trackFor(const std::string &Name, uint64_t Tid);
};

struct Recording : Section {
  using Section::Section;

  /// Records that one more dump was added, whose rows have the columns
  /// \p Present. A column that only some dumps have is dropped, with a warning
  /// if it is among those that any dump \p Used for more than zeroes. Work
  /// is kept if any dump has it: as within one process, code that was built
  /// without it adds none.
  void addColumns(ColumnSet Present, ColumnSet Used);

  /// Leaves a column out, with no warning.
  void dropColumn(format::RowColumn Unwanted) {
    Columns.reset(Unwanted);
    UsedColumns.reset(Unwanted);
  }

  /// Call this after the last dump. It sorts the processes, and leaves one site
  /// for each function and line. It returns the new index of each old site, or
  /// nothing if none changed.
  std::vector<uint32_t> finish();

  /// Whether none of the programs was built with probes.
  bool lacksProbes() const;

  /// Keeps the tables, and puts \p Other in the place of all else.
  void replaceSection(Section Other);

  /// The columns that addColumns has kept. Rows' values in other columns mean
  /// nothing.
  ColumnSet Columns = ColumnSet().set();
  /// Some dump has the `phase` column.
  bool HasPhaseColumn = false;
  SiteTable Sites;
  PhasePaths Paths;
  /// Profiles that are made of this recording share these two.
  std::shared_ptr<PlaceTable> Places = std::make_shared<PlaceTable>();
  std::shared_ptr<SourceDigests> Sources = std::make_shared<SourceDigests>();

private:
  void warnOfColumns();

  ColumnSet UsedColumns;
  bool HasWork = false;
};

} // namespace dwell

#endif
