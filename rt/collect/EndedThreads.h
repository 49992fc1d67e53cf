// The sums of ended threads, by name. Everything here needs the ProfileLock.

#ifndef DWELL_RT_COLLECT_ENDEDTHREADS_H
#define DWELL_RT_COLLECT_ENDEDTHREADS_H

#include "rt/collect/Measured.h"

namespace dwell {

class EndedThreads {
public:
  struct Sum : Figures {
    ThreadFacts Facts;
  };

  static constexpr unsigned MaxNames = 256;

  static void absorb(Thread &Gone);

  template <class Function> static void forEach(Function Visit) {
    for (unsigned I = 0; I < NumSums; ++I)
      Visit(*Sums[I]);
  }

  static void clear();
  /// For a forked child, which may have caught the sums half changed.
  static void abandon();

private:
  static Sum *sumFor(Text Label);

  static inline Sum *Sums[MaxNames + 1];
  static inline unsigned NumSums;
};

} // namespace dwell

#endif
