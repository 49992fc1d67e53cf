// The sum of one or more dumps, in the form in which they were written: times
// include probe cost, and each line has rows of its own. Nothing is derived
// yet, so the sum is exact and does not depend on the dumps' order.

#ifndef DWELL_CLI_MODEL_RECORDING_H
#define DWELL_CLI_MODEL_RECORDING_H

#include "cli/model/Profile.h"
#include "cli/model/SiteTable.h"

#include "llvm/ADT/DenseMap.h"

#include <map>
#include <set>

namespace dwell {

struct Row {
  uint32_t Parent = NoIndex;
  uint32_t Site = NoIndex;
  ColumnValues Values;
};

struct PhaseRow {
  uint32_t Parent = NoIndex;
  std::string Name;
  uint64_t Calls = 0;
  uint64_t InclusiveNs = 0;
  uint64_t MinNs = 0;
  uint64_t MaxNs = 0;
  std::map<unsigned, uint64_t> Histogram;
};

/// What one or more threads recorded.
class Track {
public:
  /// Each returns the index of the row that now holds \p New.
  uint32_t add(const Row &New);
  uint32_t add(const PhaseRow &New);
  void add(const Subject &New);
  void add(const Counter &New);
  void add(const Thread &New);
  void add(const Sample &New) { Samples.add(New); }
  void add(const Track &Other);

  /// Each returns the index that add would, or NoIndex if it would be new.
  uint32_t findRow(uint32_t Parent, uint32_t Site) const;
  uint32_t findPhase(uint32_t Parent, const std::string &Name) const;
  uint32_t findSample(const Sample &Like) const { return Samples.find(Like); }

  /// Gives each row the site that \p Moved holds for its old one, and adds up
  /// the rows that become equal. An empty list moves nothing.
  void moveSites(llvm::ArrayRef<uint32_t> Moved);

  /// Parents come first.
  const std::vector<Row> &rows() const { return Rows; }
  const std::vector<PhaseRow> &phases() const { return Phases; }
  const std::vector<Sample> &samples() const { return Samples.all(); }
  /// These three are maps whose key is the name.
  const auto &subjects() const { return Subjects; }
  const auto &counters() const { return Counters; }
  const auto &threads() const { return Threads; }

private:
  /// \p MovedSites is empty if the sites stay as they are.
  void addRowsAndSamples(llvm::ArrayRef<Row> NewRows,
                         llvm::ArrayRef<Sample> NewSamples,
                         llvm::ArrayRef<uint32_t> MovedSites);

  std::vector<Row> Rows;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> RowIndexes;
  SampleSums Samples;
  std::vector<PhaseRow> Phases;
  std::map<std::pair<uint32_t, std::string>, uint32_t> PhaseIndexes;
  std::map<std::string, Subject> Subjects;
  std::map<std::string, Counter> Counters;
  std::map<std::string, Thread> Threads;
};

/// Which threads share a track.
enum class Grouping : uint8_t { All, ByName, ByThread };

/// What one or more processes recorded. Its sites and places are indexes into
/// the tables of a Recording.
struct Section {
  explicit Section(Grouping Threads = Grouping::All) : Threads(Threads) {}

  /// Adds \p New to the track that it belongs to.
  Track &addThread(const Thread &New);
  /// \p Other must be grouped at least as finely as this one.
  void add(Section Other);
  void markSampledPlaces(llvm::BitVector &Places) const;

  Grouping Threads;
  std::vector<Process> Processes;
  /// The key is the thread's name and id. Whichever of them the grouping
  /// ignores is empty or 0.
  std::map<std::pair<std::string, uint64_t>, Track> Tracks;
  std::set<std::string> Warnings;

private:
  Track &trackFor(const std::string &Name, uint64_t Tid);
};

struct Recording : Section {
  using Section::Section;

  /// Records that one more dump was added, whose rows have the columns
  /// \p Present. A column that only some dumps have is dropped, with a warning.
  void addColumns(ColumnSet Present);

  /// Call this after the last dump. It sorts the processes, and leaves one site
  /// for each function and line. It returns the new index of each old site, or
  /// nothing if none changed.
  std::vector<uint32_t> finish();

  /// Keeps the tables, and puts \p Other in the place of all else.
  void replaceSection(Section Other);

  /// The columns that every dump had. Rows' values in other columns mean
  /// nothing.
  ColumnSet Columns = ColumnSet().set();
  SiteTable Sites;
  /// Profiles that are made of this recording share it.
  std::shared_ptr<PlaceTable> Places = std::make_shared<PlaceTable>();

private:
  void warnOfColumns();

  ColumnSet ColumnsOfAnyDump;
};

} // namespace dwell

#endif
