// Reads what a thread has measured, without disturbing it.
//
// Nobody swaps or zeroes a counter under its writer. A figure is its live value
// (none during a pause) plus an adjustment, and pause, resume and reset change
// only the adjustments. Everything here needs the ProfileLock.

#ifndef DWELL_RT_COLLECT_MEASURED_H
#define DWELL_RT_COLLECT_MEASURED_H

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

/// The time since a live thread's last stretch ended.
struct OpenStretch {
  /// The row that will get it, or null if there is no such time.
  Row *Context;
  uint64_t Ns, WaitNs;
  /// The thread's CPU clock at that moment.
  uint64_t CpuClockNs;
};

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

  /// Calls \p Visit with each row but the tops, whether or not it has figures.
  template <class Function> void forEachPublished(Function Visit) const {
    for (uint32_t I = 0; I < NumRows; ++I)
      if (const Row &Each = *Tree.rows().at(I); Each.Callee.load())
        Visit(Each);
  }

  Figures &figures() const { return Source; }
  Thread *liveThread() const { return Live; }
  const OpenStretch &openStretch() const { return Open; }
  /// The counts of any row, with the open stretch.
  Counts measured(const Row &Each) const;
  /// The counter at \p Index of a tally.
  uint64_t measured(const Tally &Each, uint32_t Index) const;

  /// After forEach, calls \p Visit with the index of a row, that of the
  /// sample's callee or -1, and the SampleTable::Entry, for each sample and
  /// call sample of the rows that were visited. The index of the root is -1.
  template <class Function> void forEachSample(Function Visit) const {
    Source.Samples.forEach(Epoch, [&](const SampleTable::Entry &Each) {
      const Row *Context = Each.Context.load();
      const int32_t Index = indexOf(Context), Callee = indexOf(Each.Callee);
      if ((Index >= 0 || Context == &Tree.root()) &&
          (Callee >= 0 || !Each.Found.isOfCall()))
        Visit(Index, Callee, Each);
    });
  }

  /// For a live thread: what the kernel says that it has used in the measured
  /// time, up to the same moment as its open stretch.
  Usage used() const;
  void readFacts(const Moment &Now, ThreadFacts &Out) const;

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

  Usage liveUsage() const;
  Counts live(const Row &Each) const;
  /// Null if it has none and none \p IsMade, or if memory ran out.
  Counts *adjustmentOf(const Row &Each, bool IsMade) const;
  bool hasCounted(const Tally &Each) const;
  void markRowsToVisit();

  Figures &Source;
  CallTree &Tree;
  uint32_t Epoch = TheStopwatch.epoch();
  Thread *Live;
  Counts OpenCounts;
  OpenStretch Open;
  uint32_t NumRows;
};

} // namespace dwell

#endif
