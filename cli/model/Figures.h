// Calls and times, and how far the times can be trusted.

#ifndef DWELL_CLI_MODEL_FIGURES_H
#define DWELL_CLI_MODEL_FIGURES_H

#include <cstdint>

namespace dwell {

/// About what the probes of one call cost when they read no clock. It is not
/// calibrated, so it is never taken off.
inline constexpr double FastProbeNs = 1;

/// How a time was measured. It adds up as the time does.
struct Evidence {
  uint64_t RawNs = 0;
  /// The part of RawNs that is calibrated probe cost.
  uint64_t ProbeNs = 0;
  /// The part of RawNs that was estimated, and from how many ticks.
  uint64_t SampledNs = 0;
  uint64_t Ticks = 0;

  Evidence &operator+=(const Evidence &Other) {
    RawNs += Other.RawNs;
    ProbeNs += Other.ProbeNs;
    SampledNs += Other.SampledNs;
    Ticks += Other.Ticks;
    return *this;
  }

  double probeCostNs(uint64_t Calls) const {
    return static_cast<double>(ProbeNs) +
           FastProbeNs * static_cast<double>(Calls);
  }

  bool isRough(uint64_t Calls) const {
    // An estimate from N ticks is off by about one part in sqrt(N).
    constexpr uint64_t FewTicks = 20;
    return (Ticks < FewTicks && SampledNs > RawNs / 2) ||
           2 * probeCostNs(Calls) > static_cast<double>(RawNs);
  }
};

/// What is known of a function, a context or a line.
struct Figures {
  /// Calls, or hits for a line. Zero with time if it was open at a fork.
  uint64_t Calls = 0;
  uint64_t SelfNs = 0;
  /// Counted once under recursion.
  uint64_t InclusiveNs = 0;
  Evidence SelfEvidence;
  Evidence InclusiveEvidence;
  /// The time rests on few ticks or is mostly probe cost. Views mark it `~`.
  bool SelfIsRough = false;
  bool InclusiveIsRough = false;

  /// Adds calls and self time.
  void addSelf(const Figures &Other) {
    Calls += Other.Calls;
    SelfNs += Other.SelfNs;
    SelfEvidence += Other.SelfEvidence;
    SelfIsRough = SelfEvidence.isRough(Calls);
    InclusiveIsRough = InclusiveEvidence.isRough(Calls);
  }

  void addInclusive(const Figures &Other) {
    InclusiveNs += Other.InclusiveNs;
    InclusiveEvidence += Other.InclusiveEvidence;
    InclusiveIsRough = InclusiveEvidence.isRough(Calls);
  }

  void add(const Figures &Other) {
    addSelf(Other);
    addInclusive(Other);
  }
};

} // namespace dwell

#endif
