#include "rt/collect/EndedThreads.h"

#include "rt/abi/Proportion.h"
#include "rt/base/Identity.h"
#include "rt/collect/TimeAccount.h"
#include "rt/sampling/HelperThread.h"
#include "rt/sampling/Sampler.h"
#include "rt/threads/ProfileLock.h"
#include "rt/threads/Registry.h"

namespace dwell {
namespace {

void addCounts(Row &Sum, const Counts &Seen) {
  for (unsigned I = 0; I < NumColumns; ++I)
    Sum.Columns[I].add(Seen[I]);
}

void addWork(const RowReader &Rows, const Tally &Own, Figures &Sum, Row &Twin) {
  Tally *Into = Sum.Work.findOrAdd(Sum.Tree, Twin, *Own.Map);
  if (!Into)
    return TheWarnings.addOnce(Warning::WorkLost);
  for (uint32_t I = 0; I != Own.Map->NumCounters; ++I)
    Into->Shared.counters()[I] += Rows.measured(Own, I);
}

void absorbRows(RowReader &Rows, const Usage &Used, Figures &Sum,
                const Moment &Now) {
  Thread &Gone = *Rows.liveThread();
  const uint32_t Epoch = Now.Epoch;
  CallTree &Into = Sum.Tree;
  // For each row visited so far, the row of the sum that it was added to.
  static GrowingArray<Row *> Twins;
  uint32_t Next = 0;
  bool HasMemory = true;
  // A shorter thread's looks are pooled with those of its namesakes.
  if (unclockedTimeOf(Rows, Now.Cycles).CpuNs >= PooledThreadNs) {
    divideTimes(Rows, Used, Now.Cycles);
    Gone.Measured.Looks.makeFinal();
  }
  for (unsigned I = 0; I < CallTree::NumTops; ++I)
    addCounts(Into.top(I), Rows.measured(Gone.Measured.Tree.top(I)));
  Rows.forEach([&](int32_t Parent, Site &Callee, const Counts &Seen,
                   const Row &Own) {
    if (Next % 4096 == 4095)
      HelperThread::keepTicking();
    Row **Twin = HasMemory ? Twins.reach(Next++) : nullptr;
    Row *Call =
        Twin ? Into.child(Parent < 0 ? Into.root() : **Twins.at(Parent), Callee)
             : nullptr;
    HasMemory = Call;
    if (!Call)
      return warn(Warning::OutOfMemory);
    *Twin = Call->Context;
    addCounts(*Call->Context, Seen);
    closeHeapAccount(Own, Call->Context);
  });
  auto TwinOf = [&](const Row *Theirs) {
    const int32_t Index = HasMemory ? Rows.indexOf(Theirs) : -1;
    return Index < 0 ? nullptr : *Twins.at(Index);
  };
  for (const Tally *Each = Gone.Measured.Work.newest(); Each; Each = Each->Next)
    if (Row *Twin = TwinOf(Each->Context))
      addWork(Rows, *Each, Sum, *Twin);
  Sum.Slowest.absorb(Gone.Measured.Slowest, Epoch, TwinOf);
  Sum.Looks.absorb(Gone.Measured.Looks, [&](const Row &Theirs) {
    return Theirs.Parent ? TwinOf(&Theirs)
                         : &Into.top(&Theirs - &Gone.Measured.Tree.top(0));
  });
  if (HasMemory)
    Rows.forEachSample(
        [&](int32_t Index, int32_t Callee, const SampleTable::Entry &Each) {
          Sum.Samples.add(Index < 0 ? Into.root() : **Twins.at(Index),
                          Callee < 0 ? nullptr : *Twins.at(Callee), Each.Found,
                          Each.Count.load(), Each.Ns.load(), Epoch);
        });
}

/// It is too big for a signal stack.
SpreadView Durations = {};

void absorbTimedFunctions(Figures &Gone, Figures &Sum, uint32_t Epoch) {
  Gone.TimedFunctions.forEach([&](const auto &Each) {
    Durations.read(Each.figuresIfFrom(Epoch));
    if (auto *Twin = Durations.Calls ? Sum.TimedFunctions.findOrAdd(
                                           nullptr, *Each.Label.load(), Epoch)
                                     : nullptr)
      Twin->figuresFor(Epoch).add(Durations);
  });
}

} // namespace

EndedThreads::Sum *EndedThreads::sumFor(Text Label) {
  for (unsigned I = 0; I < NumSums; ++I)
    if (Sums[I]->Facts.Label.text() == Label)
      return Sums[I];
  if (NumSums >= MaxNames) {
    warn(Warning::TooManyThreadNames);
    Label = "(other threads)";
  }
  if (NumSums > MaxNames)
    return Sums[MaxNames];
  Sum *&Fresh = Sums[NumSums];
  if (!Fresh)
    Fresh = static_cast<Sum *>(allocateUnshared(sizeof(Sum)));
  if (!Fresh)
    return nullptr;
  ++NumSums;
  Fresh->Facts = {};
  Fresh->Facts.Label << Label;
  return Fresh;
}

void EndedThreads::absorb(Thread &Gone) {
  DWELL_CHECK(ProfileLock::mayBeHeld());
  const Moment Now = TheStopwatch.now();
  Moment AtEnd = Now;
  AtEnd.Measured = Gone.Life.MeasuredAtEnd;
  Gone.Measured.PhaseTree.endAll(AtEnd);

  ThreadFacts Facts;
  RowReader Rows(Gone.Measured, &Gone);
  Rows.readFacts(Now, Facts);
  Sum *Into = sumFor(Facts.Label.text());
  if (!Into)
    return warn(Warning::OutOfMemory);
  ++Into->Facts.Count;
  Into->Facts.WallNs += Facts.WallNs;
  Into->Facts.PhaseWallNs += Facts.PhaseWallNs;
  Into->Facts.Used.CpuNs += Facts.Used.CpuNs;
  Into->Facts.Used.NoCoreNs += Facts.Used.NoCoreNs;
  absorbRows(Rows, Facts.Used, *Into, Now);
  absorbTimedFunctions(Gone.Measured, *Into, Now.Epoch);
  Into->PhaseTree.absorb(Gone.Measured.PhaseTree, Now);
  Into->NamedCounters.absorb(Gone.Measured.NamedCounters, Now.Epoch);
}

void EndedThreads::addCpuTime(Text Label, uint64_t Ns) {
  Sum *Into = sumFor(Label);
  if (!Into)
    return warn(Warning::OutOfMemory);
  Into->Facts.WallNs += Ns;
  Into->Facts.Used.CpuNs += Ns;
}

void EndedThreads::clear() {
  DWELL_CHECK(ProfileLock::mayBeHeld());
  forEach([](Sum &Each) { Each.clear(); });
  NumSums = 0;
}

void sumEndedThreads() {
  // A vfork child must leave its parent's threads alone.
  if (processId() == TheIdentity.Id)
    sumSmallEndedThreads(Registry::AnySize);
}

void sumSmallEndedThreads(uint32_t MaxSize) {
  TheThreads.reap([](int Id) { return threadExists(Id, TheIdentity.Id); },
                  [](Thread &Gone) {
                    stopSamples(Gone);
                    TheEndedThreads.absorb(Gone);
                  },
                  MaxSize);
}

} // namespace dwell
