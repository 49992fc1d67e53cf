#include "rt/collect/Division.h"

#include "rt/abi/Proportion.h"

namespace dwell {
namespace {

template <class Function> uint64_t sumOf(LookTable &Table, Function WeightOf) {
  uint64_t Sum = 0;
  Table.forEach([&](const RowLooks &Each) { Sum += WeightOf(Each); });
  return Sum;
}

auto weight(RowLooks::Weight Which) {
  return [Which](const RowLooks &Each) { return Each[Which]; };
}

/// Adds to a field of what each entry is shown its part of \p Amount. Returns
/// false if no entry has any weight.
template <class Function>
bool divide(LookTable &Table, uint64_t Amount, uint64_t Estimate::*Field,
            Function WeightOf) {
  Proportion Left = {Amount, sumOf(Table, WeightOf)};
  if (!Left.Weights)
    return false;
  Table.forEach(
      [&](RowLooks &Each) { Each.Shown.*Field += Left.take(WeightOf(Each)); });
  return true;
}

/// Notes how many looks of one kind each row's estimate rests on.
void countLooks(LookTable &Table, LookTable::Kind Seen) {
  const auto WeightOf = weight(LookTable::weightOf(Seen));
  const uint64_t Sum = sumOf(Table, WeightOf), Halves = 2 * Table.count(Seen);
  Table.forEach([&](RowLooks &Each) {
    Each.Shown.NumLooks +=
        (partOf(Halves, min(WeightOf(Each), Sum), Sum) + 1) / 2;
  });
}

bool isNineInTen(uint64_t Part, uint64_t Rest) { return Part >= 9 * Rest; }

/// A helper that needs a thread's core gets it when the thread gives way, so
/// its ticks favour the code that does. Ticks that find the thread running on
/// another core have no such bias.
bool areTicksFair(const LookTable &Table) {
  return isNineInTen(Table.count(LookTable::Running),
                     Table.count(LookTable::Ready));
}

/// A row's CPU time as fair ticks saw it. A tick that takes the thread's core
/// finds it ready, though it has been running. So such ticks stand for CPU time
/// too, as far as no wait for a core accounts for them.
class TickedCpu {
public:
  TickedCpu(LookTable &Table, uint64_t AccountedNs)
      : ReadyNs(sumOf(Table, weight(RowLooks::ReadyNs))),
        DisplacedNs(since(AccountedNs, ReadyNs)) {}

  uint64_t operator()(const RowLooks &Each) const {
    return Each[RowLooks::RunningNs] +
           partOf(Each[RowLooks::ReadyNs], DisplacedNs, ReadyNs);
  }

private:
  uint64_t ReadyNs, DisplacedNs;
};

/// Whether samples and ticks differ by more than chance. Samples come at even
/// gaps, so that happens when a loop of the program's keeps step with them.
///
/// It is the chi-squared test. By chance, each row adds 1 to the sum on
/// average, with a variance of 2. A false alarm gives up the samples just when
/// the ticks are off. That costs little if there are as many ticks, so two
/// standard deviations are then enough. The fewer ticks there are, the more it
/// takes.
bool samplesDisagreeWithTicks(LookTable &Table, const TickedCpu &Ticked) {
  constexpr uint64_t One = 64;
  const uint64_t Samples = Table.count(LookTable::Sample),
                 Ticks = Table.count(LookTable::Running);
  const uint64_t Looks = One * min(Samples, Ticks);
  const uint64_t Deviations =
      2 * max<uint64_t>(Samples / max<uint64_t>(Ticks, 1), 1);
  const uint64_t SampledNs = sumOf(Table, weight(RowLooks::SampleNs)),
                 TickedNs = sumOf(Table, Ticked);
  uint64_t Sum = 0, Rows = 0;
  Table.forEach([&](const RowLooks &Each) {
    const uint64_t BySamples =
                       partOf(Looks, Each[RowLooks::SampleNs], SampledNs),
                   ByTicks = partOf(Looks, Ticked(Each), TickedNs);
    const uint64_t Gap = max(BySamples, ByTicks) - min(BySamples, ByTicks);
    Sum += partOf(Gap, Gap, BySamples + ByTicks);
    Rows += BySamples + ByTicks != 0;
  });
  const uint64_t Excess = since(Rows, Sum / One);
  return Excess * Excess > Deviations * Deviations * 2 * Rows;
}

/// The part of \p CpuNs that samples divide. Ticks divide the rest.
uint64_t partForSamples(LookTable &Table, uint64_t CpuNs,
                        const TickedCpu &Ticked) {
  const uint64_t Most =
      dividedBySamples(CpuNs, sumOf(Table, weight(RowLooks::SampleNs)));
  if (!areTicksFair(Table))
    return Most;
  if (samplesDisagreeWithTicks(Table, Ticked))
    return 0;
  // Each fair look counts the same.
  const uint64_t Samples = Table.count(LookTable::Sample);
  return min(Most,
             partOf(CpuNs, Samples, Samples + Table.count(LookTable::Running)));
}

/// The kernel charges a thread from the moment that it wakes, before a sample
/// can find it running. Two figures bound that time: what samples leave of
/// \p CpuNs, and how much longer than \p NoCoreNs ticks found the thread ready
/// where it blocks. On a busy core both have other causes. Returns what it has
/// divided.
uint64_t divideWakingCpu(LookTable &Table, uint64_t CpuNs, uint64_t NoCoreNs) {
  if (!isNineInTen(CpuNs, NoCoreNs))
    return 0;
  auto WakingNs = [](const RowLooks &Each) {
    return Each[RowLooks::BlockedNs] ? Each[RowLooks::ReadyNs] : 0;
  };
  const uint64_t SampledNs = sumOf(Table, weight(RowLooks::SampleNs));
  const uint64_t Ns = min(since(SampledNs, dividedBySamples(CpuNs, SampledNs)),
                          since(NoCoreNs, sumOf(Table, WakingNs)));
  divide(Table, Ns, &Estimate::CpuNs, WakingNs);
  return Ns;
}

void divideRunningCpu(LookTable &Table, uint64_t CpuNs,
                      const TickedCpu &Ticked) {
  auto DivideBy = [&](LookTable::Kind Seen, uint64_t Ns, auto WeightOf) {
    if (Ns)
      countLooks(Table, Seen);
    return divide(Table, Ns, &Estimate::CpuNs, WeightOf);
  };
  const uint64_t BySamples = partForSamples(Table, CpuNs, Ticked),
                 Rest = CpuNs - BySamples;
  DivideBy(LookTable::Sample, BySamples, weight(RowLooks::SampleNs));
  if (areTicksFair(Table) && DivideBy(LookTable::Running, Rest, Ticked))
    return;
  // These two count no looks, so their rows are marked rough.
  auto RunnableNs = [](const RowLooks &Each) {
    return Each[RowLooks::RunningNs] + Each[RowLooks::ReadyNs];
  };
  if (!divide(Table, Rest, &Estimate::CpuNs, RunnableNs))
    divide(Table, Rest, &Estimate::CpuNs, weight(RowLooks::Starts));
}

/// A thread is preempted where it runs. A wait that no tick saw goes there too.
void divideLikeCpu(LookTable &Table, uint64_t Ns, uint64_t Estimate::*Field) {
  auto RanNs = [](const RowLooks &Each) {
    return Each.Shown.CpuNs - Each.Final.CpuNs;
  };
  if (!divide(Table, Ns, Field, RanNs))
    divide(Table, Ns, Field, weight(RowLooks::Starts));
}

/// A tick that finds a thread ready shows where it was preempted, unless it has
/// just woken from a block. \p OtherWaitNs is the time in and after those.
void dividePreempted(LookTable &Table, uint64_t Ns, uint64_t OtherWaitNs) {
  const auto ReadyNs = weight(RowLooks::ReadyNs);
  const uint64_t ByTicks = isNineInTen(Ns, OtherWaitNs)
                               ? dividedBySamples(Ns, sumOf(Table, ReadyNs))
                               : 0;
  divide(Table, ByTicks, &Estimate::PreemptedNs, ReadyNs);
  divideLikeCpu(Table, Ns - ByTicks, &Estimate::PreemptedNs);
}

/// For the time in and just after blocks. A block that is brief, or that /proc
/// cannot show, leaves only ticks that found the thread ready.
void divideLikeBlocks(LookTable &Table, uint64_t Ns,
                      uint64_t Estimate::*Field) {
  if (!divide(Table, Ns, Field, weight(RowLooks::BlockedNs)) &&
      !divide(Table, Ns, Field, weight(RowLooks::ReadyNs)))
    divideLikeCpu(Table, Ns, Field);
}

} // namespace

void divideNoCore(LookTable &Table, uint64_t NoCoreNs, const OpenWait &Open) {
  auto Claim = [&](RowLooks::Weight Which, uint64_t IfOpen) {
    return [=, &Open](const RowLooks &Each) {
      return Each[Which] + (Each.Context.load() == Open.Context ? IfOpen : 0);
    };
  };
  const auto Sure = Claim(RowLooks::SureNoCoreNs, Open.SoFar.sureNoCoreNs());
  const auto Likely =
      Claim(RowLooks::LikelyNoCoreNs, Open.SoFar.likelyNoCoreNs());
  const auto Wakes = Claim(RowLooks::Wakes, Open.SoFar.Causes.Blocks);

  const uint64_t UnsureNs = since(sumOf(Table, Sure), NoCoreNs),
                 LikelyNs = sumOf(Table, Likely);
  Proportion Preempted = {min(UnsureNs, LikelyNs), LikelyNs},
             Woken = {since(LikelyNs, UnsureNs), sumOf(Table, Wakes)};
  Table.forEach([&](RowLooks &Each) {
    Each.PreemptedNs = Sure(Each) + Preempted.take(Likely(Each));
    Each.WokenNs = Woken.take(Wakes(Each));
  });
}

void divideUnclocked(LookTable &Table, const Estimate &Whole) {
  Estimate Given = {};
  Table.forEach([&](RowLooks &Each) {
    Each.Shown = Each.Final;
    Given.add(Each.Final);
  });
  const uint64_t CpuNs = since(Given.CpuNs, Whole.CpuNs),
                 NoCoreNs = since(Given.noCoreNs(), Whole.noCoreNs());
  const uint64_t WakingNs = divideWakingCpu(Table, CpuNs, NoCoreNs);
  divideRunningCpu(Table, CpuNs - WakingNs, {Table, NoCoreNs + WakingNs});

  // What was taken for one kind of wait may have turned out to be another. The
  // sum of the three is always right.
  uint64_t LeftNs = since(Given.waitNs(), Whole.waitNs());
  auto Take = [&](uint64_t Estimate::*Field) {
    const uint64_t Ns = min(since(Given.*Field, Whole.*Field), LeftNs);
    LeftNs -= Ns;
    return Ns;
  };
  const uint64_t PreemptedNs = Take(&Estimate::PreemptedNs);
  dividePreempted(Table, PreemptedNs, LeftNs);
  divideLikeBlocks(Table, Take(&Estimate::WokenNs), &Estimate::WokenNs);
  divideLikeBlocks(Table, LeftNs, &Estimate::BlockedNs);
  countLooks(Table, LookTable::Blocked);
}

} // namespace dwell
