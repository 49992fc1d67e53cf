// How a row's CPU time is scaled and divided. The runtime and the reader share
// these rules, so a snapshot, a dump and the difference of two dumps agree.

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

inline constexpr uint64_t WholeShare = 1024;

/// Waits that are too short to be measured count as CPU time in their rows. If
/// the rows then have clearly more than the kernel gave the thread, each keeps
/// only this share of its own.
constexpr uint64_t cpuShare(uint64_t RowsNs, uint64_t KernelNs) {
  const uint64_t ToleratedNs = KernelNs + KernelNs / 100 + 3'000'000;
  return KernelNs && RowsNs > ToleratedNs ? partOf(KernelNs, WholeShare, RowsNs)
                                          : WholeShare;
}

/// A sample's time is scaled up by at most this factor to fill its row. More is
/// needed only where samples are missing, and that time stays the row's.
inline constexpr uint64_t LargestSampleScale = 3;

/// The part of a row's \p CpuNs that its samples, of \p SampledNs, divide.
constexpr uint64_t dividedBySamples(uint64_t CpuNs, uint64_t SampledNs) {
  return SampledNs > CpuNs / LargestSampleScale
             ? CpuNs
             : SampledNs * LargestSampleScale;
}

} // namespace dwell

#endif
