#include "rt/latency/OpenCalls.h"

#include <signal.h>

#include "rt/support/Kernel.h"

namespace dwell {

/// A handler that jumps away leaves the turn held. A handler that is still
/// running is deeper on the holder's stack, or on the alternate one.
bool OpenCalls::wasTurnLeft(uintptr_t Here) const {
  stack_t Alternate;
  return Here >= Holder.load() && !kernelCall(SYS_sigaltstack, 0, &Alternate) &&
         !(Alternate.ss_flags & SS_ONSTACK);
}

bool OpenCalls::grow() {
  const uint32_t Larger = clamp(4 * Capacity, 8U, MaxDepth);
  auto *Fresh = static_cast<Entry *>(allocateUnshared(Larger * sizeof(Entry)));
  if (!Fresh) {
    warn(Warning::OutOfMemory);
    return false;
  }
  const Entry *Old = Calls.load();
  for (uint32_t I = 0; I < Capacity; ++I)
    Fresh[I].set(Old[I].Own, Old[I].Seen);
  Calls.store(Fresh);
  orderStores();
  Capacity = Larger;
  return true;
}

void OpenCalls::addLook(const RowTime &Look, uint64_t Cycles) {
  if (!Size.load() || !Look.Ns || TheStopwatch.isPaused())
    return;
  const uint64_t Number = NumLooks.fetchAdd(1);
  WaitingLook *Place = Ring.reach(Number % RingSize);
  if (!Place)
    return warn(Warning::OutOfMemory);
  Place->Lock.write(Number + 1, [&] {
    copyWords(Place->Own, {Look, Cycles, TheStopwatch.epoch()});
  });
}

/// Returns the number that follows the last look. One that is still being
/// written is passed over.
template <class Function>
uint64_t OpenCalls::forEachWaitingLook(uint32_t Now, Function Visit) const {
  const uint64_t End = NumLooks.load();
  for (uint64_t Number = max(NumGathered.load(), since(RingSize, End));
       Number < End; ++Number) {
    const WaitingLook *Place = Ring.at(Number % RingSize);
    Look Copy;
    if (Place &&
        Place->Lock.read([&] { copyWords(Copy, Place->Own); }) == Number + 1 &&
        Copy.Epoch == Now)
      Visit(Copy);
  }
  return End;
}

void OpenCalls::forgetStories() {
  for (uint32_t I = 0; I < Size.load(); ++I) {
    Story *&Seen = Calls.load()[I].Seen, *Old = Seen;
    Seen = nullptr;
    Stories.giveBack(Old);
  }
}

void OpenCalls::gatherSlowly(uint32_t Now) {
  if (Epoch.load() != Now) {
    forgetStories();
    Epoch.store(Now);
  }
  NumGathered.store(forEachWaitingLook(Now, [this](const Look &Each) {
    Entry *Open = Calls.load();
    uint32_t Count = Size.load();
    while (Count && Open[Count - 1].Own.StartCycles >= Each.Cycles)
      --Count;
    if (!Count)
      return;
    Story *&Seen = Open[Count - 1].Seen;
    if (!Seen) {
      Story *Fresh = Stories.take();
      if (!Fresh)
        return warn(Warning::OutOfMemory);
      Seen = &Fresh->clear();
    }
    Seen->addLook(Each.What);
  }));
}

const Story *OpenCalls::storyOfOuter(uint32_t Index) {
  if (!Sum)
    Sum = Stories.take();
  if (!Sum) {
    warn(Warning::OutOfMemory);
    return nullptr;
  }
  Sum->clear();
  for (; Index < Size.load(); ++Index)
    if (const Story *Seen = Calls.load()[Index].Seen)
      Sum->add(*Seen);
  return Sum->begin() == Sum->end() ? nullptr : Sum;
}

void OpenCalls::removeSlowly(uint32_t Index) {
  Entry *Open = Calls.load();
  Story *Seen = Open[Index].Seen;
  const uint32_t Last = Size.load() - 1;
  for (uint32_t I = Index; I < Last; ++I)
    Open[I].set(Open[I + 1].Own, Open[I + 1].Seen);
  Size.store(Last);
  FirstOwn -= Index < FirstOwn;
  if (Seen && Index) {
    Story *&Outer = Open[Index - 1].Seen;
    if (!Outer) {
      Outer = Seen;
      return;
    }
    Outer->add(*Seen);
  }
  Stories.giveBack(Seen);
}

void OpenCalls::clear() {
  forgetStories();
  Size.store(0);
  FirstOwn = 0;
  NumGathered.store(NumLooks.load());
  Holder.store(0);
}

void OpenCalls::forgetRows() {
  forgetStories();
  NumGathered.store(NumLooks.load());
  for (uint32_t I = Size.load(); I--;)
    if (OpenCall &Each = Calls.load()[I].Own;
        Each.Kind == format::EventKind::ExternalCall)
      remove(I);
    else
      Each.Context = nullptr;
}

/// Takes the waiting looks up to \p Until, which is when a newer call began.
bool OpenCalls::read(uint32_t Index, const Moment &Now, uint64_t Until,
                     OpenCall &Copy, Story &Whole) const {
  const Entry &Source = Calls.load()[Index];
  Story *Seen;
  const uint64_t Version = Source.Lock.read([&] {
    copyWords(Copy, Source.Own);
    copyWords(Seen, Source.Seen);
  });
  if (Version == SequenceLock::Torn || Index >= Size.load() ||
      Copy.StartCycles > min(Now.Cycles, Until))
    return false;
  if (Seen && Epoch.load() == Now.Epoch)
    Whole.add(*Seen);
  forEachWaitingLook(Now.Epoch, [&](const Look &Each) {
    if (Each.Cycles > Copy.StartCycles && Each.Cycles <= Until)
      Whole.addLook(Each.What);
  });
  return true;
}

} // namespace dwell
