// One thread's longest calls of each timed function and phase, and the sum of
// its typical ones, with their stories.

#ifndef DWELL_RT_LATENCY_SLOWCALLS_H
#define DWELL_RT_LATENCY_SLOWCALLS_H

#include "rt/latency/Call.h"
#include "rt/latency/Cutoffs.h"
#include "rt/latency/Story.h"
#include "rt/support/FreeList.h"
#include "rt/support/SequenceLock.h"

namespace dwell {

/// A call and how it ended.
struct EndedCall : Call {
  uint64_t EndCycles, Ns;
  int ThreadId;
};

/// Calls whose durations were near the median.
struct TypicalCalls {
  uint64_t Count, TotalNs;
};

/// Zeroed memory has no calls. One thread changes it, and never from two signal
/// handlers at once. Any thread that holds the ProfileLock may read.
class SlowCalls {
public:
  static constexpr uint32_t MaxStories = 4096;

  /// \p Seen is the call's story or null. \p Durations already counts the call.
  void offer(const Call &Own, uint64_t Ns, const Moment &Now, int ThreadId,
             const Story *Seen, const Spread &Durations) {
    if (DWELL_UNLIKELY(Epoch.load() != Now.Epoch))
      restart(Now.Epoch);
    Table::Node *Known = BySite.findOrAdd(nullptr, *Own.What, 0);
    if (!Known)
      return;
    Longest &List = Known->Own;
    if (DWELL_UNLIKELY(Durations.Calls.load() >= List.MedianDueAt))
      findMedian(List, Durations);
    if (isNear(Ns, List.MedianNs))
      addTypical(List, {1, Ns}, Seen);
    if (DWELL_UNLIKELY(Ns >= List.LeastNs ||
                       List.CutoffsVersion != TheCutoffs.version()))
      keep(List, {Own, Now.Cycles, Ns, ThreadId}, Seen);
  }

  /// Calls \p Slow with the EndedCall and the Story of each call that is kept,
  /// and \p Typical with each site, its TypicalCalls and their Story. These are
  /// copies, which the functions may change.
  template <class SlowFunction, class TypicalFunction>
  void forEach(uint32_t Now, SlowFunction Slow, TypicalFunction Typical) {
    if (Epoch.load() != Now)
      return;
    Copy &Seen = sharedCopy();
    BySite.forEach([&](const Table::Node &Each) {
      for (Seen.Own.Ended.Ns = UINT64_MAX; readNext(Each.Own, Seen);)
        Slow(Seen.Own.Ended, Seen.Whole);
      if (const TypicalCalls Sum = readTypical(Each.Own, Seen.Whole); Sum.Count)
        Typical(*Each.Label.load(), Sum, Seen.Whole);
    });
  }

  /// Adds the calls of a thread that has gone. \p Twin returns the row of this
  /// tree that stands for one of that thread's, or null.
  template <class Function>
  void absorb(SlowCalls &Other, uint32_t Now, Function Twin) {
    if (Epoch.load() != Now)
      restart(Now);
    auto ListFor = [&](const Site &What, Story &Whole) {
      for (RowTime &Each : Whole)
        Each.Context = Twin(Each.Context);
      return BySite.findOrAdd(nullptr, What, 0);
    };
    Other.forEach(
        Now,
        [&](EndedCall &Ended, Story &Whole) {
          Ended.Context = Twin(Ended.Context);
          if (Table::Node *Known = ListFor(*Ended.What, Whole))
            keep(Known->Own, Ended, &Whole);
        },
        [&](const Site &What, TypicalCalls Sum, Story &Whole) {
          if (Table::Node *Known = ListFor(What, Whole))
            addTypical(Known->Own, Sum, &Whole);
        });
  }

  uint32_t size() const { return Calls.numTaken(); }
  void clear();

private:
  struct KeptCall {
    EndedCall Ended;
    Story *Seen;
    KeptCall *Next;
    SubjectText Subject;
  };

  struct Longest {
    /// Longest first.
    KeptCall *First;
    SequenceLock Lock;
    /// A call that ends now is kept if it lasted LeastNs, as long as the
    /// observers' cutoffs have this version.
    uint32_t CutoffsVersion;
    uint64_t LeastNs;

    /// The median is found again once there have been MedianDueAt calls.
    uint64_t MedianNs, MedianDueAt;
    Counter NumTypical, TypicalNs;
    Story *Typical;

    void zero() {}
  };
  using Table = NamedTree<Longest, Site>;

  struct Copy {
    KeptCall Own;
    Story Whole;
  };

  static bool isNear(uint64_t Ns, uint64_t MedianNs) {
    return 3 * Ns >= 2 * MedianNs && 3 * Ns <= 5 * MedianNs;
  }

  void addTypical(Longest &List, TypicalCalls More, const Story *Seen) {
    List.NumTypical.add(More.Count);
    List.TypicalNs.add(More.TotalNs);
    if (DWELL_UNLIKELY(Seen))
      addTo(List.Typical, *Seen);
  }

  void addTo(Story *&Sum, const Story &Seen);
  void findMedian(Longest &List, const Spread &Durations);
  void keep(Longest &List, const EndedCall &Ended, const Story *Seen);
  void prune(Longest &List);
  void release(KeptCall &Unused);
  void restart(uint32_t Now);

  /// A Copy is too big for a signal stack, so there is one for all. The
  /// ProfileLock guards it.
  static Copy &sharedCopy();
  /// Replaces \p Seen with the call that follows it in the list.
  static bool readNext(const Longest &List, Copy &Seen);
  static TypicalCalls readTypical(const Longest &List, Story &Whole);

  /// The number of resets before these calls.
  Atomic<uint32_t> Epoch;
  Table BySite;
  FreeList<KeptCall> Calls;
  FreeList<Story> Stories;
};

} // namespace dwell

#endif
