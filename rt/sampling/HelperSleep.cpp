#include "rt/sampling/HelperSleep.h"

#include <errno.h>

#include "rt/support/Filters.h"

namespace dwell {

void HelperSleep::begin() {
  kernelCall(SYS_rt_sigprocmask, SIG_SETMASK, &AllSignals, 0,
             sizeof AllSignals);
  ProcessId = processId();
  HelperId = threadId();
  if (TheFilters.refusalOf(
          {SYS_tgkill, {ProcessId, HelperId, abi::RequestSignal}}))
    UsesFutex.store(true);
}

bool HelperSleep::sleep(uint32_t Seen, uint64_t Ns, abi::Request &Out) {
  if (UsesFutex.load()) {
    waitForChange(Wakes, Seen, Ns);
    return false;
  }
  // Either this sees a new wake, or the thread that wakes sees the sleeper.
  Sleeper.exchange(HelperId);
  abi::RequestInfo Info;
  const long Result = waitForSignal(signalBit(abi::RequestSignal),
                                    Wakes.load() == Seen ? Ns : 0, &Info);
  Sleeper.store(0);
  if (Result != abi::RequestSignal) {
    if (Result != -EAGAIN && Result != -EINTR)
      UsesFutex.exchange(true);
    return false;
  }
  if (Info.Code != SI_QUEUE || Info.Body.Version != abi::Request::ThisVersion)
    return false;
  Out = Info.Body;
  return true;
}

void HelperSleep::wake() {
  Wakes.fetchAdd(1);
  // A wake that cannot be sent is late by one sleep, and no later one is.
  if (const int Id = Sleeper.exchange(0);
      Id && kernelCall(SYS_tgkill, ProcessId, Id, abi::RequestSignal))
    UsesFutex.store(true);
  if (UsesFutex.load())
    wakeWaiters(Wakes);
}

} // namespace dwell
