// One thread's calls and phases that have begun and not ended, oldest first,
// each with its story so far.
//
// A look belongs to the newest call that began before it, and a call that ends
// hands its story to the one before. Looks come from the thread, its signal
// handlers and the ticker, so they wait in a ring until the thread gathers
// them.

#ifndef DWELL_RT_LATENCY_OPENCALLS_H
#define DWELL_RT_LATENCY_OPENCALLS_H

#include "rt/latency/Call.h"
#include "rt/latency/Story.h"
#include "rt/support/Checks.h"
#include "rt/support/FreeList.h"
#include "rt/support/GrowingArray.h"
#include "rt/support/SequenceLock.h"

namespace dwell {

class History;

/// The Place of a timed call that is a coroutine.
inline constexpr uintptr_t InNoFrame = UINTPTR_MAX;

/// What is null if it only collects a story for the history of another call.
struct OpenCall : Call {
  /// For a timed call the address of its frame, and for a phase its depth.
  uintptr_t Place;
  /// A phase's own figures.
  const Spread *Durations;
  format::EventKind Kind;
  /// Whether it has a scope, so that leaving it is noticed.
  bool IsWatched;
  /// Whether it may add to Earlier.
  bool HasClaim;
  /// Null unless a coroutine holds it.
  History *Earlier;
};

/// Zeroed memory has no calls.
class OpenCalls {
public:
  /// No call is added past this depth, which leaves room for all phases.
  static constexpr uint32_t MaxCallDepth = 256;

  /// The thread needs this to change its calls. It is false in a signal handler
  /// that has interrupted a change.
  class Turn {
  public:
    explicit Turn(OpenCalls &Open) : Holder(Open.Holder) {
      const auto Here = reinterpret_cast<uintptr_t>(this);
      IsHeld = DWELL_LIKELY(!Holder.load()) || Open.wasTurnLeft(Here);
      if (IsHeld)
        Holder.store(Here);
      orderStores();
    }
    ~Turn() {
      if (IsHeld)
        Holder.store(0);
    }
    Turn(const Turn &) = delete;
    Turn &operator=(const Turn &) = delete;

    explicit operator bool() const { return IsHeld; }

  private:
    Atomic<uintptr_t> &Holder;
    bool IsHeld;
  };

  /// Frees the turn if a jump to \p Frame has skipped its holder. A later Turn
  /// cannot tell that if it lies deeper on the stack than the holder did.
  void noteJump(uintptr_t Frame) {
    if (DWELL_UNLIKELY(Holder.load()) && wasTurnLeft(Frame))
      Holder.store(0);
  }

  uint32_t size() const { return Size.load(); }

  /// The calls before this one were open when the thread entered its task.
  uint32_t firstOwn() const { return FirstOwn; }
  bool hasOwn() const { return Size.load() > FirstOwn; }
  /// For a task's start. Returns what showFrom takes at its end.
  uint32_t hideAll() {
    const uint32_t Before = FirstOwn;
    FirstOwn = Size.load();
    return Before;
  }
  void showFrom(uint32_t First) { FirstOwn = min(First, Size.load()); }

  /// Any thread or signal handler may call it.
  void addLook(const RowTime &Look, uint64_t Cycles);
  bool hasManyLooks() const {
    return NumLooks.load() - NumGathered.load() > RingSize / 4;
  }

  // These need the Turn.

  const OpenCall &operator[](uint32_t Index) const {
    return Calls.load()[Index].Own;
  }

  /// Returns false if there is no room.
  bool add(const OpenCall &New) {
    DWELL_CHECK(Holder.load());
    const uint32_t Index = Size.load();
    const bool IsPhase = New.Kind == format::EventKind::Phase;
    if (DWELL_UNLIKELY(Index >= (IsPhase ? MaxDepth : MaxCallDepth) ||
                       (Index == Capacity && !grow())))
      return false;
    Calls.load()[Index].set(New, nullptr);
    Size.store(Index + 1);
    return true;
  }

  /// \p Claimed may be null.
  void giveHistory(uint32_t Index, History *Claimed) {
    Entry &Changed = Calls.load()[Index];
    OpenCall With = Changed.Own;
    With.Earlier = Claimed;
    With.HasClaim = Claimed;
    Changed.set(With, Changed.Seen);
  }

  /// Gives the waiting looks to their calls, and forgets those from before a
  /// reset.
  void gather(uint32_t Now) {
    DWELL_CHECK(Holder.load());
    if (DWELL_UNLIKELY(NumLooks.load() != NumGathered.load() ||
                       Epoch.load() != Now))
      gatherSlowly(Now);
  }

  /// The story of a call with all that began after it, or null if it has no
  /// looks. It holds until the next change.
  const Story *storyOf(uint32_t Index) {
    return DWELL_LIKELY(Index + 1 == Size.load()) ? Calls.load()[Index].Seen
                                                  : storyOfOuter(Index);
  }

  void remove(uint32_t Index) {
    if (DWELL_LIKELY(Index + 1 == Size.load() && !Calls.load()[Index].Seen))
      Size.store(Index);
    else
      removeSlowly(Index);
  }

  /// Forgets all calls. No probe may be running on the thread.
  void clear();
  /// For a forked child, whose tree does not have the parent's rows.
  void forgetRows();

  /// For any thread that holds the ProfileLock. Calls \p Visit with a copy of
  /// each call that began before \p Now, newest first, and adds to \p Whole
  /// what makes that the call's story.
  template <class Function>
  void forEach(const Moment &Now, Story &Whole, Function Visit) const {
    uint64_t Until = UINT64_MAX;
    for (uint32_t Index = Size.load(); Index--;)
      if (OpenCall Copy; read(Index, Now, Until, Copy, Whole)) {
        Until = Copy.StartCycles;
        if (Copy.What)
          Visit(Copy);
      }
  }

private:
  static constexpr uint32_t MaxDepth = MaxCallDepth + Phases::MaxDepth;
  /// A ticking thread is recalled, and then gathers, well within this many.
  /// They fill the ring's first five chunks.
  static constexpr uint32_t RingSize = 496;

  struct Entry {
    OpenCall Own;
    Story *Seen;
    SequenceLock Lock;

    void set(const OpenCall &New, Story *NewSeen) {
      Lock.write([&] {
        Own = New;
        Seen = NewSeen;
      });
    }
  };

  struct Look {
    RowTime What;
    uint64_t Cycles, Epoch;
  };

  struct WaitingLook {
    Look Own;
    /// Its version is one more than the look's number.
    SequenceLock Lock;
  };

  bool wasTurnLeft(uintptr_t Here) const;
  bool grow();
  template <class Function>
  uint64_t forEachWaitingLook(uint32_t Now, Function Visit) const;
  void gatherSlowly(uint32_t Now);
  void forgetStories();
  const Story *storyOfOuter(uint32_t Index);
  void removeSlowly(uint32_t Index);
  bool read(uint32_t Index, const Moment &Now, uint64_t Until, OpenCall &Copy,
            Story &Whole) const;

  /// The address of the Turn that is held, or 0.
  Atomic<uintptr_t> Holder;
  /// It moves as it grows, and a reader may go on using the old copy.
  Atomic<Entry *> Calls;
  Atomic<uint32_t> Size;
  uint32_t Capacity, FirstOwn;
  /// The number of resets before the looks in the stories.
  Atomic<uint32_t> Epoch;
  Atomic<uint64_t> NumLooks, NumGathered;
  FreeList<Story> Stories;
  /// What storyOfOuter returns.
  Story *Sum;
  GrowingArray<WaitingLook> Ring;
};

} // namespace dwell

#endif
