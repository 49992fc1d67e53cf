// What is left of one thread's track while two dumps of its process are set
// against each other.

#ifndef DWELL_CLI_MODEL_TRACKREMAINDER_H
#define DWELL_CLI_MODEL_TRACKREMAINDER_H

#include "cli/model/Recording.h"

namespace dwell {

class TrackRemainder {
public:
  /// \p Whole holds the threads of one name.
  explicit TrackRemainder(Track Whole);

  const Thread &thread() const { return Info; }

  /// Whether this may be a later state of the threads of \p Earlier, alone or
  /// summed with others.
  bool covers(const TrackRemainder &Earlier) const;

  /// Takes from both remainders all that they have in common. The threads of
  /// \p Earlier no longer count if they \p HadEnded.
  void settle(TrackRemainder &Earlier, bool HadEnded);

  /// Returns what is left, without the rows, phases, subjects and counters in
  /// which nothing happened. It has no thread if none was alive and the heap
  /// did not change. Slow and typical calls stay as they are.
  Track rest(const PhasePaths &Paths) &&;

private:
  void beginSettling();
  void settleRows(TrackRemainder &Earlier);
  void settlePhases(TrackRemainder &Earlier);
  void settleCalls(TrackRemainder &Earlier);
  bool isDrift(uint64_t LeftNs, uint64_t WholeNs) const;
  bool hasRun(const ColumnValues &Left, uint64_t WholeNs) const;
  /// Returns the index in \p Rest of each row, or NoIndex. \p ClaimedNs gets
  /// the CPU time that is left, before it is fitted to the kernel's.
  std::vector<uint32_t> addRows(Track &Rest, uint64_t &ClaimedNs) const;
  void addShares(Track &Rest, llvm::ArrayRef<uint32_t> Moved,
                 uint64_t ClaimedNs) const;
  void addCalls(Track &Rest, llvm::ArrayRef<uint32_t> Moved) const;
  void addPhases(Track &Rest, const PhasePaths &Paths) const;

  /// Its rows and its work by line hold what is left of them, since they are
  /// too many to copy. All else in it stays whole.
  Track Source;
  Thread Info;
  /// How many of its threads no earlier one has been taken for.
  uint64_t Unclaimed;
  bool IsSettled = false;
  /// These have the indexes and keys that they have in Source.
  std::vector<uint64_t> WholeSelfNs;
  std::vector<Sample> Samples;
  std::map<std::pair<uint32_t, uint32_t>, ColumnValues> RowShares;
  std::map<uint32_t, std::vector<Sample>> SampleShares;
  std::vector<PhaseRow> Phases;
  CallLog Calls;
  std::map<std::string, Subject> Subjects;
  std::map<std::string, Counter> Counters;
};

} // namespace dwell

#endif
