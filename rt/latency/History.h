// The story of a timed call or phase that a coroutine holds open, over all its
// activations and those of the coroutines that it started meanwhile. They may
// run on any threads, so a history names contexts by their tasks.
//
// One activation at a time has the *claim*, and adds its time. The time in
// which none has it is a suspension, at the co_await of the next to claim it.
// So the parts never overlap, and nobody waits.

#ifndef DWELL_RT_LATENCY_HISTORY_H
#define DWELL_RT_LATENCY_HISTORY_H

#include "rt/latency/OpenCalls.h"
#include "rt/tree/Tasks.h"

namespace dwell {

/// Leads to a history until its call has ended, and may outlast that. Zero
/// leads nowhere.
using HistoryLink = uint64_t;

class History {
public:
  /// A server may have this many suspended requests, at under 1 KB each.
  static constexpr uint32_t MaxHistories = 262'144;

  /// Returns an empty one that is claimed, or null with a warning. \p Outer is
  /// that of the call around it.
  static History *take(HistoryLink Outer, uint32_t Epoch);
  HistoryLink link() const;

  /// Moves \p Link to the next history outwards. Returns the one that it led to
  /// if that could be claimed, or else null.
  static History *claimAndAdvance(HistoryLink &Link);
  /// For the coroutine that holds its call.
  bool claim();
  /// \p Now is in measured time.
  void release(uint64_t Now);
  /// For the end of its call.
  void close(bool HasClaim);

  struct Part {
    Task *Where;
    uint64_t Ns, WaitNs, IsExact;
  };

  // These need the claim.

  /// When there is no room, the shortest part is left out.
  void add(const Part &New, uint32_t Now);
  void countEstimates(uint64_t Count) { NumEstimates.add(Count); }
  uint64_t idleSince() const { return IdleSince; }

  /// It needs no claim, and passes over the parts from before a reset.
  template <class Function>
  void forEachPart(uint32_t Now, Function Visit) const {
    for (uint32_t I = 0; Epoch.load() == Now && I < NumParts.load(); ++I) {
      Part Copy;
      copyWords(Copy, Parts[I]);
      Visit(Copy);
    }
  }
  uint64_t numEstimates() const { return NumEstimates.load(); }

  // These belong to the coroutine that holds its call, while that is suspended.

  /// The call that began after this one.
  History *Next;
  OpenCall Call;
  Task *Context;
  HeldPhase Phase;
  /// A copy of a subject that has no name.
  SubjectText Subject;

private:
  static constexpr uint32_t MaxParts = 16;
  /// The other bits of State count the calls that it has served.
  static constexpr uint64_t Claimed = 1, Closed = 2, NextUse = 4;

  void giveBack();

  Atomic<uint64_t> State;
  Atomic<HistoryLink> Outer;
  uint64_t IdleSince;
  Counter NumEstimates;
  Atomic<uint32_t> Epoch, NumParts;
  Part Parts[MaxParts];
};
static_assert(sizeof(History) < 1024);

} // namespace dwell

#endif
