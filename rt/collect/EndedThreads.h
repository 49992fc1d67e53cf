// The sums of ended threads, by name. Everything here needs the ProfileLock.

#ifndef DWELL_RT_COLLECT_ENDEDTHREADS_H
#define DWELL_RT_COLLECT_ENDEDTHREADS_H

#include "rt/collect/Measured.h"

namespace dwell {

/// Zeroed memory is an empty set of sums.
class EndedThreads {
public:
  struct Sum : Figures {
    ThreadFacts Facts;
  };

  static constexpr unsigned MaxNames = 256;

  void absorb(Thread &Gone);
  /// Adds time that no Thread has measured to the sum named \p Label.
  void addCpuTime(Text Label, uint64_t Ns);

  template <class Function> void forEach(Function Visit) {
    for (unsigned I = 0; I < NumSums; ++I)
      Visit(*Sums[I]);
  }

  void clear();

private:
  Sum *sumFor(Text Label);

  Sum *Sums[MaxNames + 1];
  unsigned NumSums;
};

inline EndedThreads TheEndedThreads;

/// Adds the threads that have gone to TheEndedThreads, and frees their Threads.
void sumEndedThreads();
/// The same, for those whose figures are no larger than \p MaxSize. It is for a
/// thread's start or end, which do not happen in a vfork child.
void sumSmallEndedThreads(uint32_t MaxSize);

} // namespace dwell

#endif
