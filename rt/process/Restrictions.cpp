#include "rt/process/Restrictions.h"

#include <errno.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include "rt/base/Identity.h"
#include "rt/dump/DumpFile.h"
#include "rt/process/FatalSignals.h"
#include "rt/process/Process.h"
#include "rt/sampling/HelperThread.h"
#include "rt/sampling/Sampler.h"
#include "rt/support/Filters.h"
#include "rt/threads/ProfileLock.h"
#include "rt/threads/Registry.h"

namespace dwell {
namespace {

/// What is pending when the helper has been suspended, and no filter was added.
char OnlySuspended;

void *suspendOnly() {
  HelperThread::suspend();
  return &OnlySuspended;
}

void *suspendForUnknownFilter() {
  TheFilters.addUnknown();
  return suspendOnly();
}

void stopAllSamples() {
  TheWarnings.addOnce(Warning::SamplesForbidden);
  const ProfileLock Lock;
  TheThreads.forEach(stopSamples);
}

/// Does now whatever \p New will forbid, and then makes the runtime obey it.
void *prepareFor(Filter *New) {
  if (!New)
    return suspendForUnknownFilter();
  HelperThread::suspend();
  const bool HadSamples = !TheSettings.WhyNoSamples && sandboxAllowsSamples();
  const bool HadDumps = sandboxAllowsDumps();
  TheFilters.add(*New);
  const bool LosesSamples = HadSamples && !sandboxAllowsSamples();
  const bool LosesDumps = HadDumps && !sandboxAllowsDumps();
  const bool LosesHandlers = !FatalSignals::sandboxAllowsHandlers();
  New->setInForce(false);
  if (LosesHandlers)
    FatalSignals::withdrawAll();
  if (LosesSamples)
    stopAllSamples();
  if (LosesDumps) {
    TheWarnings.addOnce(Warning::LastBeforeSandbox);
    Process::dumpBeforeLeaving({DumpReason::Checkpoint});
    TheWarnings.remove(Warning::LastBeforeSandbox);
  }
  New->setInForce(true);
  return New;
}

void *beforeFilter(bool IsStrict, long Argument) {
  if (IsStrict) {
    void *Pending = prepareFor(Filter::strict());
    Clock::leaveCounter();
    return Pending;
  }
  // Programs find out whether seccomp exists by passing it a bad pointer.
  const auto *Program = reinterpret_cast<const sock_fprog *>(Argument);
  if (!isReadable(Program, sizeof *Program) || !Program->len ||
      Program->len > BPF_MAXINSNS ||
      !isReadable(Program->filter, Program->len * sizeof(sock_filter)))
    return nullptr;
  return prepareFor(Filter::copyOf(Program->filter, Program->len));
}

/// libseccomp gives out a filter's code only through a descriptor.
Filter *exportedFilter(void *Context, int (*Export)(void *, int)) {
  Scratch<sock_filter> Code(BPF_MAXINSNS);
  const long File =
      Export && Code ? kernelCall(SYS_memfd_create, "dwell", MFD_CLOEXEC) : -1;
  if (File < 0)
    return nullptr;
  const int Before = errno;
  long Bytes = 0;
  // The library's write is not one of the runtime's own calls, so it is checked
  // here.
  if (!TheFilters.refusalOf({SYS_write, {File}}) &&
      !Export(Context, static_cast<int>(File)))
    Bytes = kernelCall(SYS_pread64, File, &Code[0],
                       BPF_MAXINSNS * sizeof Code[0], 0);
  errno = Before;
  kernelCall(SYS_close, File);
  return Bytes > 0 ? Filter::copyOf(&Code[0], Bytes / sizeof Code[0]) : nullptr;
}

void *beforePrctl(const long *Arguments) {
  switch (Arguments[0]) {
  case PR_SET_SECCOMP:
    if (Arguments[1] != SECCOMP_MODE_STRICT &&
        Arguments[1] != SECCOMP_MODE_FILTER)
      return nullptr;
    return beforeFilter(Arguments[1] == SECCOMP_MODE_STRICT, Arguments[2]);
  case PR_SET_TSC:
    if (Arguments[1] == PR_TSC_SIGSEGV)
      Clock::leaveCounter();
    return nullptr;
  case PR_CAP_AMBIENT:
    return Arguments[1] == PR_CAP_AMBIENT_IS_SET ? nullptr : suspendOnly();
  case PR_CAPBSET_DROP:
  case PR_SET_NO_NEW_PRIVS:
  case PR_SET_SECUREBITS:
    return suspendOnly();
  default:
    return nullptr;
  }
}

} // namespace

void *beforeRestriction(abi::Restriction Call, const long *Arguments) {
  // A vfork child shares its parent's memory, and its filter is not the
  // parent's.
  if (processId() != TheIdentity.Id)
    return nullptr;
  switch (Call) {
  case abi::Restriction::Prctl:
    return beforePrctl(Arguments);
  case abi::Restriction::Seccomp:
    // libseccomp finds out whether this call exists by asking for strict mode
    // with a flag, which always fails.
    if (Arguments[0] == SECCOMP_SET_MODE_STRICT
            ? Arguments[1] != 0
            : Arguments[0] != SECCOMP_SET_MODE_FILTER)
      return nullptr;
    return beforeFilter(Arguments[0] == SECCOMP_SET_MODE_STRICT, Arguments[2]);
  case abi::Restriction::Libseccomp:
    return prepareFor(
        exportedFilter(reinterpret_cast<void *>(Arguments[0]),
                       reinterpret_cast<int (*)(void *, int)>(Arguments[1])));
  }
  return nullptr;
}

void afterRestriction(void *Pending, bool HasFailed) {
  if (!Pending)
    return;
  if (HasFailed && Pending != &OnlySuspended)
    static_cast<Filter *>(Pending)->setInForce(false);
  HelperThread::resume();
}

} // namespace dwell
