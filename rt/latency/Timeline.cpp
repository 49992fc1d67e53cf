#include "rt/latency/Timeline.h"

namespace dwell {
namespace {

/// Whether \p Any is a frame of its stack. An external's body is one with the
/// call to it.
bool isFrame(const Row &Any) {
  const Site &Own = *Any.Callee.load(), *Caller = Any.Parent->Callee.load();
  return !Own.isPartOfFunction() && !(Caller && Own.isBodyOf(*Caller));
}

} // namespace

void Timeline::start(uint64_t Bytes) {
  if (!Bytes)
    return;
  Size = Bytes / sizeof(Entry);
  BatchSize = min(Size / 64, BatchLimit - 1);
  Ring = static_cast<Entry *>(mapPages(Bytes));
  if (!Ring)
    warn(Warning::OutOfMemory);
}

void Timeline::restart() {
  if (!isOn())
    return;
  First.store(Next.load());
  Stale.store(First.load());
}

uint64_t Timeline::reserve(uint64_t Count) {
  const uint64_t Number = Next.fetchAdd(Count), Seen = Stale.load();
  if (Number > Seen + Size / 8)
    Stale.replace(Seen, Number - Size / 16);
  return Number;
}

void Timeline::write(uint64_t Number, int Kind, const Event &New) {
  Entry &Place = Ring[Number % Size];
  Place.Lock.write((Number + 1) << 8 | Kind,
                   [&] { copyWords(Place.Own, New); });
}

void Timeline::add(Batch &Own, format::EventKind Kind, const Event &New) {
  for (;;) {
    const uint64_t Seen = Own.Bits.load();
    uint64_t Number = Seen / BatchLimit, Left = Seen % BatchLimit;
    if (!Left || Number < Stale.load()) {
      Number = reserve(BatchSize);
      Left = BatchSize;
    }
    if (Own.Bits.replaceLocally(Seen, (Number + 1) * BatchLimit + Left - 1))
      return write(Number, int(Kind), New);
  }
}

void Timeline::addStack(int ThreadId, uint64_t Cycles, uint64_t Length,
                        const Row &Context, const Row *Callee) {
  // A sample's handler must not take long, whatever the tree's depth.
  constexpr uint32_t DeepestWalk = 4096;
  uint32_t Depth = 0, Steps = 0;
  for (const Row *Up = &Context; Up->Parent; Up = Up->Parent) {
    if (++Steps > DeepestWalk)
      return;
    Depth += isFrame(*Up);
  }
  const Event Head = {ThreadId, min(Depth + (Callee != nullptr), MaxFrames),
                      Cycles, Length, nullptr};
  if (!Head.Number)
    return;
  Frames Stack;
  if (Callee && Depth < MaxFrames)
    Stack.Sites[Depth] = Callee->Callee.load()->Number;
  for (const Row *Up = &Context; Depth; Up = Up->Parent)
    if (isFrame(*Up) && --Depth < MaxFrames)
      Stack.Sites[Depth] = Up->Callee.load()->Number;

  const uint32_t More = (Head.Number + FramesPerEntry - 1) / FramesPerEntry;
  const uint64_t Number = reserve(1 + More);
  for (uint32_t I = 0; I < More; ++I)
    write(Number + 1 + I, MoreFrames, Stack.Entries[I]);
  write(Number, int(format::EventKind::Stack), Head);
}

int Timeline::read(uint64_t Number, Event &Copy) const {
  const Entry &Place = Ring[Number % Size];
  const uint64_t Version = Place.Lock.read([&] { copyWords(Copy, Place.Own); });
  return Version >> 8 == Number + 1 ? static_cast<int>(Version & 255) : -1;
}

bool Timeline::readFrames(uint64_t Head, uint32_t Count, Frames &Stack) const {
  if (Count > MaxFrames)
    return false;
  for (uint32_t I = 0; I * FramesPerEntry < Count; ++I)
    if (read(Head + 1 + I, Stack.Entries[I]) != MoreFrames)
      return false;
  return true;
}

} // namespace dwell
