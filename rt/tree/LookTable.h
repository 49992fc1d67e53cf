// What the estimates of a thread's times rest on, for the rows that have any.
// A *look* is a sample or a tick. docs/time.md gives the model.

#ifndef DWELL_RT_TREE_LOOKTABLE_H
#define DWELL_RT_TREE_LOOKTABLE_H

#include "rt/tree/CallTree.h"

namespace dwell {

/// A row's part of its thread's unclocked time, or the whole of that.
struct Estimate {
  uint64_t CpuNs, BlockedNs;
  /// The time without a core: after a block, and after a preemption.
  uint64_t WokenNs, PreemptedNs;
  /// How many looks it rests on. Ticks that may be biased do not count.
  uint64_t NumLooks;

  uint64_t noCoreNs() const { return WokenNs + PreemptedNs; }
  uint64_t waitNs() const { return BlockedNs + noCoreNs(); }
  uint64_t wallNs() const { return CpuNs + waitNs(); }

  void add(const Estimate &Other) {
    CpuNs += Other.CpuNs;
    BlockedNs += Other.BlockedNs;
    WokenNs += Other.WokenNs;
    PreemptedNs += Other.PreemptedNs;
    NumLooks += Other.NumLooks;
  }
};

struct RowLooks {
  enum Weight : uint8_t {
    // These four are the time that the looks of each kind stand for. They
    // divide the unclocked time, and a final division uses them up.
    SampleNs,
    RunningNs,
    ReadyNs,
    BlockedNs,

    /// How often it began to tick here.
    Starts,

    // These divide the time without a core, as WaitMeter.h explains.
    SureNoCoreNs,
    LikelyNoCoreNs,
    Wakes,
    NumWeights
  };
  static constexpr unsigned NumUsedUp = Starts;

  /// Null until the entry is published.
  Atomic<Row *> Context;
  Atomic<uint64_t> Weights[NumWeights];

  // The rest needs the ProfileLock.

  /// What final divisions have given the row, and that plus its part of the
  /// unclocked time since.
  Estimate Final, Shown;
  /// The parts of the row's column of waits in which it had no core.
  uint64_t WokenNs, PreemptedNs;

  uint64_t operator[](Weight Which) const { return Weights[Which].load(); }
  bool isEmpty() const;
};

/// Any thread or signal handler may add to it. Zeroed memory is an empty table.
class LookTable {
public:
  /// The kinds of look, in the order of their weights. Their counts are used up
  /// with their weights.
  enum Kind : uint8_t {
    Sample,
    /// A tick that found the thread running on another core.
    Running,
    /// A tick that found it without a core, which the helper may have taken.
    Ready,
    Blocked,
    NumKinds
  };
  static RowLooks::Weight weightOf(Kind Seen) { return RowLooks::Weight(Seen); }
  static_assert(unsigned{NumKinds} == RowLooks::NumUsedUp);

  /// Notes a look that stands for \p Ns.
  void addLook(Row &Context, Kind Seen, uint64_t Ns);
  void add(Row &Context, RowLooks::Weight Which, uint64_t Amount);
  /// Null if memory ran out.
  RowLooks *entryOf(Row &Context);

  uint32_t size() const { return Entries.size(); }
  uint64_t count(Kind Which) const { return Counts[Which].load(); }

  template <class Function> void forEach(Function Visit) const {
    for (uint32_t I = 0, Size = Entries.size(); I < Size; ++I)
      if (RowLooks &Each = *Entries.at(I); Each.Context.load())
        Visit(Each);
  }

  // The rest needs the ProfileLock.

  /// Adds \p Other, whose rows \p TwinOf turns into this table's or into null.
  template <class Function>
  void absorb(const LookTable &Other, Function TwinOf) {
    for (unsigned I = 0; I < NumKinds; ++I)
      Counts[I].fetchAdd(Other.Counts[I].load());
    Other.forEach([&](const RowLooks &Theirs) {
      if (Row *Twin = TwinOf(*Theirs.Context.load()))
        absorb(*Twin, Theirs);
    });
  }

  /// Makes what the rows are shown to have final, and uses up its looks.
  void makeFinal();
  /// Zeroes all figures. The thread may go on adding.
  void restart();
  /// Empties the table, which no thread may be writing.
  void clear();

private:
  void absorb(Row &Context, const RowLooks &Theirs);
  void clearCounts();

  GrowingArray<RowLooks> Entries;
  Atomic<uint64_t> Counts[NumKinds];
};

} // namespace dwell

#endif
