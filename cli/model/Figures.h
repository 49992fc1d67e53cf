// The amounts measured for one row, and how far its times can be trusted.

#ifndef DWELL_CLI_MODEL_FIGURES_H
#define DWELL_CLI_MODEL_FIGURES_H

#include "cli/model/Metric.h"

namespace dwell {

/// The approximate cost of one call's probes when they read no clock. It is not
/// calibrated, so it is never subtracted from a time.
inline constexpr double FastProbeNs = 1;

/// How a time was measured. When two times are added, so is their evidence.
struct Evidence {
  /// An estimate from N looks is off by about one part in sqrt(N).
  static constexpr uint64_t FewLooks = 20;

  uint64_t RawNs = 0;
  /// The part of RawNs that is calibrated probe cost.
  uint64_t ProbeNs = 0;
  /// The part of RawNs that the runtime estimated, and the number of looks that
  /// it had for that. A look is a sample or a tick.
  uint64_t EstimatedNs = 0;
  uint64_t Looks = 0;
  /// The part of RawNs that samples moved from one row to another, and the
  /// number of those samples.
  uint64_t DividedNs = 0;
  uint64_t Samples = 0;

  Evidence &operator+=(const Evidence &Other) {
    RawNs += Other.RawNs;
    ProbeNs += Other.ProbeNs;
    EstimatedNs += Other.EstimatedNs;
    Looks += Other.Looks;
    DividedNs += Other.DividedNs;
    Samples += Other.Samples;
    return *this;
  }

  double probeCostNs(uint64_t Calls) const {
    return static_cast<double>(ProbeNs) +
           FastProbeNs * static_cast<double>(Calls);
  }

  bool isRough(uint64_t Calls) const {
    return (Looks < FewLooks && EstimatedNs > RawNs / 2) ||
           (Samples < FewLooks && DividedNs > RawNs / 2) ||
           2 * probeCostNs(Calls) > static_cast<double>(RawNs);
  }
};

/// The measurements of a function, a context or a line.
struct Figures {
  Amounts Self;
  /// Self plus the amounts of everything that was called. A recursive call is
  /// not counted twice.
  Amounts Inclusive;
  Evidence SelfEvidence;
  Evidence InclusiveEvidence;
  /// The time rests on few ticks or samples, or is mostly probe cost. Views
  /// mark it `~`.
  bool SelfIsRough = false;
  bool InclusiveIsRough = false;
  /// Some of its calls were counted on an unknown path, so calls() is too small
  /// and must not be shown. It is still right in sums.
  bool LacksCalls = false;

  /// Calls, or hits for a line. A call that was open at a fork or reset adds
  /// time but is not counted.
  uint64_t calls() const { return Self[metric::Calls]; }

  void addSelf(const Figures &Other) {
    Self += Other.Self;
    SelfEvidence += Other.SelfEvidence;
    SelfIsRough = SelfEvidence.isRough(calls());
    InclusiveIsRough = InclusiveEvidence.isRough(calls());
  }

  void addInclusive(const Figures &Other) {
    Inclusive += Other.Inclusive;
    InclusiveEvidence += Other.InclusiveEvidence;
    InclusiveIsRough = InclusiveEvidence.isRough(calls());
  }

  void add(const Figures &Other) {
    addSelf(Other);
    addInclusive(Other);
  }

  /// For figures whose amounts count towards a row that is not their own.
  Figures withoutCalls() const {
    Figures Rest = *this;
    Rest.Self[metric::Calls] = Rest.Inclusive[metric::Calls] = 0;
    return Rest;
  }
};

} // namespace dwell

#endif
