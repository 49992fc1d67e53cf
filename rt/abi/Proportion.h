// The arithmetic that divides a time in proportion. The runtime and the reader
// share it, so a snapshot and a dump agree.

#ifndef DWELL_RT_ABI_CPUSCALE_H
#define DWELL_RT_ABI_CPUSCALE_H

#include <stdint.h>

namespace dwell {

/// Returns \p Amount times \p Part over \p Whole, or 0 if that is 0. The result
/// must fit, and the product need not.
constexpr uint64_t partOf(uint64_t Amount, uint64_t Part, uint64_t Whole) {
  if (!Whole)
    return 0;
  const auto Product =
      __extension__ static_cast<unsigned __int128>(Amount) * Part;
  auto High = static_cast<uint64_t>(Product >> 64),
       Low = static_cast<uint64_t>(Product);
  if (!High)
    return Low / Whole;
  // The runtime cannot call the compiler's library, so it divides bit by bit.
  for (int Bit = 0; Bit < 64; ++Bit) {
    const bool Overflows = High >> 63;
    High = High << 1 | Low >> 63;
    Low <<= 1;
    if (Overflows || High >= Whole) {
      High -= Whole;
      Low |= 1;
    }
  }
  return Low;
}

/// Hands out an amount in proportion to weights whose sum is known. The last
/// weight takes what rounding has left, so the parts add up to the amount.
struct Proportion {
  uint64_t Amount = 0, Weights = 0;

  constexpr uint64_t take(uint64_t Weight) {
    // Another thread may have added to a weight since they were summed.
    if (Weight > Weights)
      Weight = Weights;
    const uint64_t Part = partOf(Amount, Weight, Weights);
    Amount -= Part;
    Weights -= Weight;
    return Part;
  }
};

/// A wait that no reading found counts as CPU time in its row. So where a
/// thread's rows have \p RowsNs, which is more than the kernel's \p KernelNs,
/// a row keeps only its part of that. The kernel's figure is 0 if it is
/// unknown.
constexpr uint64_t fitToKernel(uint64_t CpuNs, uint64_t RowsNs,
                               uint64_t KernelNs) {
  return KernelNs && RowsNs > KernelNs ? partOf(CpuNs, KernelNs, RowsNs)
                                       : CpuNs;
}

/// A thread with less unclocked CPU time than this may well have no sample, so
/// its samples are pooled with those of other threads. It is two of the slowest
/// kernel's timer interrupts.
inline constexpr uint64_t PooledThreadNs = 20'000'000;

/// A sample stands for at most this many times its own length. More is needed
/// only where samples are missing.
inline constexpr uint64_t LargestSampleScale = 3;

/// The part of \p CpuNs that samples of \p SampledNs in all may divide.
constexpr uint64_t dividedBySamples(uint64_t CpuNs, uint64_t SampledNs) {
  return SampledNs > CpuNs / LargestSampleScale
             ? CpuNs
             : SampledNs * LargestSampleScale;
}

/// Divides the time of a row, or of some calls, among samples: the CPU time
/// among those that found the thread running, and the time in which it was
/// blocked among those that ended a wait.
struct SampledTime {
  /// The time in a part, and the time without a core that goes with that.
  struct Share {
    uint64_t Ns, NoCoreNs;
  };

  uint64_t CpuNs = 0, BlockedNs = 0, NoCoreNs = 0;
  /// What all samples of each sort stand for.
  uint64_t RunningWeight = 0, BlockedWeight = 0;

  constexpr void add(const SampledTime &Other) {
    CpuNs += Other.CpuNs;
    BlockedNs += Other.BlockedNs;
    NoCoreNs += Other.NoCoreNs;
    RunningWeight += Other.RunningWeight;
    BlockedWeight += Other.BlockedWeight;
  }

  constexpr Share ofRunning(uint64_t Weight) const {
    return shareOf(Weight, RunningWeight, CpuNs,
                   NoCoreNs - readyAfterBlockNs());
  }
  constexpr Share ofBlocked(uint64_t Weight) const {
    return shareOf(Weight, BlockedWeight, BlockedNs, readyAfterBlockNs());
  }

private:
  /// The part of the time without a core that came just after a block,
  /// which the samples of those blocks include.
  constexpr uint64_t readyAfterBlockNs() const {
    const uint64_t BeyondNs =
        BlockedWeight > BlockedNs ? BlockedWeight - BlockedNs : 0;
    return RunningWeight && BeyondNs < NoCoreNs ? BeyondNs : NoCoreNs;
  }

  static constexpr Share shareOf(uint64_t Weight, uint64_t Weights,
                                 uint64_t WholeNs, uint64_t ReadyNs) {
    const uint64_t Ns = partOf(dividedBySamples(WholeNs, Weights),
                               Weight < Weights ? Weight : Weights, Weights);
    return {Ns, partOf(ReadyNs, Ns, WholeNs)};
  }
};

/// Takes a row's raw columns apart.
constexpr SampledTime timeOfRow(uint64_t SelfNs, uint64_t CpuNs,
                                uint64_t NoCoreNs) {
  const uint64_t WaitNs = SelfNs > CpuNs ? SelfNs - CpuNs : 0;
  const uint64_t ReadyNs = NoCoreNs < WaitNs ? NoCoreNs : WaitNs;
  return {SelfNs - WaitNs, WaitNs - ReadyNs, ReadyNs};
}

} // namespace dwell

#endif
