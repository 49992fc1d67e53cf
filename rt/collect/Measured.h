// Reads what a thread has measured, without disturbing it.
//
// Nobody swaps or zeroes a counter under its writer. A figure is its live value
// (none during a pause) plus an adjustment, and pause, resume and reset change
// only the adjustments. Everything here needs the ProfileLock.

#ifndef DWELL_RT_COLLECT_MEASURED_H
#define DWELL_RT_COLLECT_MEASURED_H

#include "rt/abi/CpuScale.h"
#include "rt/threads/Thread.h"

namespace dwell {

/// What the dump says of a thread, or of ended ones of one name.
struct ThreadFacts {
  ThreadName Label;
  /// 0 once it has ended.
  int Id;
  uint64_t Count, WallNs, PhaseWallNs;
  Usage Used;
};

void readFacts(Thread &Source, const Moment &Now, ThreadFacts &Out);

/// The CPU time alone, for which no file is read.
uint64_t usedCpuNs(const Thread &Source);

class RowReader {
public:
  /// \p Live is null for a sum of ended threads.
  RowReader(Figures &Source, Thread *Live);

  /// Calls \p Visit with the parent's index or -1, the site, the counts and the
  /// Row of each row, parents first. Rows are numbered as they are visited.
  template <class Function> void forEach(Function Visit) {
    list(/*KeepsSwitches=*/true, Visit);
  }

  /// The same, but a switch is listed as a second row for its parent's context.
  template <class Function> void forEachInContext(Function Visit) {
    list(/*KeepsSwitches=*/false, Visit);
  }

  /// After either, returns the index of a row, or -1 if it was not visited.
  int32_t indexOf(const Row *Any) const {
    const bool IsRead =
        Any && Any->Callee.load() && Any->Index < NumRows && Tree.holds(*Any);
    return IsRead ? max(Any->VisitIndex, -1) : -1;
  }

  /// The time since a live thread's last probe. It has no row if there is none.
  const Part &runningStretch() const { return Running; }

  /// After forEach, calls \p Visit with the index of a row, that of the
  /// sample's callee or -1, and the SampleTable::Entry, for each sample of the
  /// rows that were visited.
  template <class Function> void forEachSample(Function Visit) const {
    Samples.forEach(Epoch, [&](const SampleTable::Entry &Each) {
      if (const int32_t Index = indexOf(Each.Context.load()); Index >= 0)
        Visit(Index, indexOf(Each.Callee.load()), Each);
    });
  }

  /// The sum of the rows' CPU times.
  uint64_t cpuNs(uint64_t Now) const;

  /// Adds the live values, times \p Sign, to the adjustments.
  void adjust(int Sign);

private:
  static constexpr int32_t Skipped = -1, Wanted = -2;

  /// A probe that a signal handler's fork interrupted can add a row below one
  /// of the parent process's. Such a row counts as being at the root.
  Row &parentOf(const Row &Each) const {
    return Tree.holds(*Each.Parent) ? *Each.Parent : Tree.root();
  }

  template <class Function> void list(bool KeepsSwitches, Function Visit) {
    markRowsToVisit();
    int32_t Next = 0;
    for (uint32_t I = 0; I < NumRows; ++I) {
      Row &Each = *Tree.rows().at(I);
      if (Each.VisitIndex == Skipped)
        continue;
      const Row &Shown =
          !KeepsSwitches && Each.isSwitch() ? parentOf(Each) : Each;
      if (!Shown.Parent) {
        Each.VisitIndex = Skipped;
        continue;
      }
      Counts Seen = measured(Each);
      const Row *Parent = &parentOf(Shown);
      Site &Callee = *Shown.Callee.load();
      if (Parent->Parent && Callee.isBodyOf(*Parent->Callee.load())) {
        // An external's body is listed beside the call to it, and a reader adds
        // the two up. The call has been counted already.
        Seen[Calls] = 0;
        Parent = &parentOf(*Parent);
      }
      Each.VisitIndex = Next++;
      Visit(Parent->Parent ? Parent->VisitIndex : -1, Callee, Seen, Each);
    }
  }

  Counts live(const Row &Each) const;
  Counts measured(const Row &Each) const;
  void markRowsToVisit();

  CallTree &Tree;
  const SampleTable &Samples;
  const HeapAccounts &Heap;
  uint32_t Epoch = TheStopwatch.epoch();
  Thread *Live;
  Counts OpenCounts;
  Part Running;
  uint32_t NumRows;
};

/// A row as a dump has it.
struct RowColumns {
  uint64_t Values[format::NumRowColumns];

  uint64_t &operator[](unsigned Column) { return Values[Column]; }
  uint64_t operator[](unsigned Column) const { return Values[Column]; }
};

/// Converts a row's counts. The parent, the site and the heap's columns are
/// left as zeroes.
RowColumns columnsOf(const Counts &Seen, uint64_t Now);

} // namespace dwell

#endif
