#include "rt/latency/SlowCalls.h"

namespace dwell {
namespace {

/// The whole run counts as one more observer, whose cutoff is 0.
constexpr unsigned NumCutoffs = Cutoffs::Count + 1;
/// A list holds one call more than this between keep and prune.
constexpr unsigned MaxKept = NumCutoffs * format::NumSlowest;

/// The order of a list. No two calls of one thread are equal in it, unless the
/// clock is too coarse to tell them apart.
bool comesBefore(const EndedCall &A, const EndedCall &B) {
  if (A.Ns != B.Ns)
    return A.Ns > B.Ns;
  return A.StartCycles != B.StartCycles ? A.StartCycles < B.StartCycles
                                        : A.ThreadId < B.ThreadId;
}

} // namespace

void SlowCalls::addTo(Story *&Sum, const Story &Seen) {
  if (!Sum) {
    if (Stories.numTaken() >= MaxStories)
      return TheWarnings.addOnce(Warning::TooManyStories);
    Story *Fresh = Stories.take();
    if (!Fresh)
      return warn(Warning::OutOfMemory);
    Sum = &Fresh->clear();
  }
  Sum->add(Seen);
}

void SlowCalls::findMedian(Longest &List, const Spread &Durations) {
  constexpr uint64_t LongestGap = 1024;
  const uint64_t Count = Durations.Calls.load();
  List.MedianDueAt = Count + min(Count / 2 + 1, LongestGap);
  List.MedianNs = Durations.medianNs();
  // The first calls, which are often slow, must not pass for typical later.
  if (const uint64_t Summed = List.NumTypical.load();
      Summed && !isNear(List.TypicalNs.load() / Summed, List.MedianNs)) {
    List.NumTypical.store(0);
    List.TypicalNs.store(0);
    if (List.Typical)
      List.Typical->clear();
  }
}

void SlowCalls::keep(Longest &List, const EndedCall &Ended, const Story *Seen) {
  KeptCall *Fresh = Calls.take();
  if (!Fresh)
    return warn(Warning::OutOfMemory);
  List.Lock.write([&] {
    copyWords(Fresh->Ended, Ended);
    Fresh->Seen = nullptr;
    if (Ended.About.Passing)
      copyWords(Fresh->Subject, *Ended.About.Passing);
    if (Seen)
      addTo(Fresh->Seen, *Seen);
    KeptCall **Link = &List.First;
    while (*Link && comesBefore((*Link)->Ended, Ended))
      Link = &(*Link)->Next;
    Fresh->Next = *Link;
    orderStores();
    *Link = Fresh;
    prune(List);
  });
}

/// A call stays while it is among the longest that ended since some cutoff.
void SlowCalls::prune(Longest &List) {
  List.CutoffsVersion = TheCutoffs.version();
  uint64_t Times[NumCutoffs];
  uint8_t Longer[NumCutoffs];
  unsigned Count = 0, Latest = 0;
  for (unsigned I = 0; I < NumCutoffs; ++I)
    if (const uint64_t Time = I ? TheCutoffs[I - 1] : 0; Time || !I) {
      Times[Count] = Time;
      Longer[Count] = 0;
      Latest = Time > Times[Latest] ? Count : Latest;
      ++Count;
    }
  List.LeastNs = 0;
  for (KeptCall **Link = &List.First; KeptCall *Each = *Link;) {
    bool Stays = false;
    for (unsigned I = 0; I < Count; ++I)
      if (Each->Ended.EndCycles >= Times[I] && Longer[I] < format::NumSlowest) {
        Stays = true;
        if (++Longer[I] == format::NumSlowest && I == Latest)
          List.LeastNs = Each->Ended.Ns + 1;
      }
    if (Stays) {
      Link = &Each->Next;
    } else {
      *Link = Each->Next;
      release(*Each);
    }
  }
}

void SlowCalls::release(KeptCall &Unused) {
  Stories.giveBack(Unused.Seen);
  Calls.giveBack(&Unused);
}

void SlowCalls::clear() {
  BySite.forEach([this](Table::Node &Each) {
    while (KeptCall *First = Each.Own.First) {
      Each.Own.First = First->Next;
      release(*First);
    }
    Story *Typical = Each.Own.Typical;
    Each.Own.Typical = nullptr;
    Stories.giveBack(Typical);
  });
  BySite.clear();
}

/// Readers pass over the calls until the epoch is theirs.
void SlowCalls::restart(uint32_t Now) {
  clear();
  Epoch.store(Now);
}

SlowCalls::Copy &SlowCalls::sharedCopy() {
  static Copy Shared;
  return Shared;
}

bool SlowCalls::readNext(const Longest &List, Copy &Seen) {
  // The thread may have stopped for good in the middle of a change, as when
  // this is its own dump of a crash. So the last try takes what it finds.
  constexpr unsigned Tries = 1000;
  EndedCall Last;
  copyWords(Last, Seen.Own.Ended);
  bool IsFound = false;
  auto CopyNext = [&] {
    IsFound = false;
    copyWords(Seen.Own.Next, List.First);
    for (unsigned Steps = 0; !IsFound && Seen.Own.Next && Steps <= MaxKept;
         ++Steps) {
      copyWords(Seen.Own, *Seen.Own.Next);
      IsFound = Seen.Own.Ended.What && comesBefore(Last, Seen.Own.Ended);
    }
    Seen.Whole.clear();
    if (IsFound && Seen.Own.Seen)
      Seen.Whole.add(*Seen.Own.Seen);
  };
  for (unsigned Try = 0; Try < Tries; ++Try)
    if (List.Lock.read(CopyNext) != SequenceLock::Torn)
      break;
  if (Seen.Own.Ended.About.Passing)
    Seen.Own.Ended.About.Passing = &Seen.Own.Subject;
  return IsFound;
}

TypicalCalls SlowCalls::readTypical(const Longest &List, Story &Whole) {
  Story *Source;
  copyWords(Source, List.Typical);
  Whole.clear();
  if (Source)
    Whole.add(*Source);
  return {List.NumTypical.load(), List.TypicalNs.load()};
}

} // namespace dwell
