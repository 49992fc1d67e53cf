// The process's newest events, in a ring of a fixed size.
//
// Entries are numbered from the start of the process, and each carries its
// number, so a reader knows one that is old, unused or half written. A thread
// takes a batch of numbers at a time, so that threads seldom write to one word.

#ifndef DWELL_RT_LATENCY_TIMELINE_H
#define DWELL_RT_LATENCY_TIMELINE_H

#include "rt/latency/Call.h"
#include "rt/support/SequenceLock.h"
#include "rt/tree/CallTree.h"

namespace dwell {

struct Event {
  int ThreadId;
  /// The number of the site that was called, or how many a stack has.
  uint32_t Number;
  /// When it began, by the precise clock.
  uint64_t Cycles;
  /// The cycles that it lasted or stands for, or the amount that was counted.
  uint64_t Value;
  /// A phase's subject or null, a counter's name, or a thread's.
  const Name *Label;
};

inline Event eventOf(const Call &Own, int ThreadId, uint64_t EndCycles) {
  return {ThreadId, Own.What->Number, Own.StartCycles,
          since(Own.StartCycles, EndCycles), Own.About.Known};
}

/// Zeroed memory is a timeline that is off.
class Timeline {
public:
  static constexpr uint32_t MaxFrames = 120;

  /// What is left of one thread's batch.
  struct Batch {
    /// The next number, times BatchLimit, plus how many are left.
    Atomic<uint64_t> Bits;
  };

  /// It must come before any event.
  void start(uint64_t Bytes);
  bool isOn() const { return Ring; }

  /// For the thread that owns \p Own, or its signal handlers.
  void add(Batch &Own, format::EventKind Kind, const Event &New);

  /// Adds the stack of \p Context, and of \p Callee below it unless that is
  /// null. Any thread may call it.
  void addStack(int ThreadId, uint64_t Cycles, uint64_t Length,
                const Row &Context, const Row *Callee = nullptr);

  // These need the ProfileLock.

  /// Forgets the events so far.
  void restart();
  bool hasWrapped() const { return Next.load() - First.load() > Size; }

  /// Calls \p Visit with each event's kind, the Event and, for a stack, the
  /// numbers of its sites.
  template <class Function> void forEach(Function Visit) const {
    static Frames Stack;
    const uint64_t End = Next.load();
    for (uint64_t Number = max(First.load(), since(Size, End)); Number < End;
         ++Number) {
      Event Copy;
      if (const int Kind = read(Number, Copy); Kind >= 0 && Kind != MoreFrames)
        if (Kind != int(format::EventKind::Stack) ||
            readFrames(Number, Copy.Number, Stack))
          Visit(format::EventKind(Kind), Copy, Stack.Sites);
    }
  }

private:
  /// Every batch is smaller than this.
  static constexpr uint64_t BatchLimit = 128;
  /// The kind of an entry that holds sites of the stack before it.
  static constexpr int MoreFrames = 255;
  static constexpr uint32_t FramesPerEntry = sizeof(Event) / sizeof(uint32_t);

  struct Entry {
    /// Its version is one more than the entry's number, times 256, plus its
    /// kind.
    SequenceLock Lock;
    Event Own;
  };

  union Frames {
    uint32_t Sites[MaxFrames];
    Event Entries[MaxFrames / FramesPerEntry];
  };
  static_assert(MaxFrames % FramesPerEntry == 0);

  uint64_t reserve(uint64_t Count);
  void write(uint64_t Number, int Kind, const Event &New);
  /// Returns the kind, or -1 if the entry does not hold that number.
  int read(uint64_t Number, Event &Copy) const;
  bool readFrames(uint64_t Head, uint32_t Count, Frames &Stack) const;

  Entry *Ring;
  uint64_t Size, BatchSize;
  Atomic<uint64_t> First;
  /// A batch is given up below this number, since its events would soon be
  /// overwritten. It seldom changes, so that it stays in every core's cache.
  Atomic<uint64_t> Stale;
  alignas(128) Atomic<uint64_t> Next;
};

inline Timeline TheTimeline;

} // namespace dwell

#endif
