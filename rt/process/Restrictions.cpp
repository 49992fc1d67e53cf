#include "rt/process/Restrictions.h"

#include <errno.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include "rt/base/Identity.h"
#include "rt/dump/DumpFile.h"
#include "rt/process/Process.h"
#include "rt/process/SignalActions.h"
#include "rt/sampling/HelperThread.h"
#include "rt/sampling/Sampler.h"
#include "rt/support/Filters.h"

namespace dwell {
namespace {

/// What was done to prepare for a call, and is undone if the call fails.
struct Preparation {
  Filter *Added;
  bool HasSuspended, HasAddedUnknown, HasStoppedSamples, HasWithdrawnHandlers;
  /// A positive result is then the id of a thread that could not be given the
  /// filter, and otherwise a descriptor.
  bool FailsWithThreadId;
};
static_assert(sizeof(Preparation) <= 3 * sizeof(long));

Preparation suspendOnly() {
  HelperThread::suspend();
  Preparation Done = {};
  Done.HasSuspended = true;
  return Done;
}

/// Does now whatever \p New will forbid, and then makes the runtime obey it. It
/// is null for a filter of which dwell has no copy.
Preparation prepareFor(Filter *New) {
  Preparation Done = suspendOnly();
  if (!New) {
    Done.HasAddedUnknown = !TheFilters.hasUnknown();
    TheFilters.setHasUnknown(true);
    return Done;
  }
  const bool HadSamples = !TheSettings.WhyNoSamples && sandboxAllowsSamples();
  const bool HadDumps = sandboxAllowsDumps();
  const bool HadHandlers = SignalActions::sandboxAllowsHandlers();
  TheFilters.add(*(Done.Added = New));
  Done.HasStoppedSamples = HadSamples && !sandboxAllowsSamples();
  Done.HasWithdrawnHandlers =
      HadHandlers && !SignalActions::sandboxAllowsHandlers();
  const bool LosesDumps = HadDumps && !sandboxAllowsDumps();
  New->setInForce(false);
  if (Done.HasWithdrawnHandlers)
    SignalActions::allowHandlers(false);
  if (Done.HasStoppedSamples) {
    TheWarnings.addOnce(Warning::SamplesForbidden);
    stopAllSamples();
  }
  if (LosesDumps) {
    TheWarnings.addOnce(Warning::LastBeforeSandbox);
    Process::dumpBeforeLeaving({DumpReason::Checkpoint});
    TheWarnings.remove(Warning::LastBeforeSandbox);
  }
  New->setInForce(true);
  return Done;
}

void undo(const Preparation &Done) {
  if (Done.Added)
    Done.Added->setInForce(false);
  if (Done.HasAddedUnknown)
    TheFilters.setHasUnknown(false);
  if (Done.HasWithdrawnHandlers)
    SignalActions::allowHandlers(true);
  if (Done.HasStoppedSamples) {
    TheWarnings.remove(Warning::SamplesForbidden);
    restartAllSamples();
  }
}

Preparation beforeFilter(bool IsStrict, long Argument) {
  if (IsStrict) {
    // The cycle counter cannot be taken up again, so the kernel's refusal of
    // strict mode under a filter is foreseen.
    if (kernelCall(SYS_prctl, PR_GET_SECCOMP))
      return {};
    const Preparation Done = prepareFor(Filter::strict());
    Clock::leaveCounter();
    return Done;
  }
  // Programs find out whether seccomp exists by passing it a bad pointer.
  const auto *Program = reinterpret_cast<const sock_fprog *>(Argument);
  if (!isReadable(Program, sizeof *Program) || !Program->len ||
      Program->len > BPF_MAXINSNS ||
      !isReadable(Program->filter, Program->len * sizeof(sock_filter)))
    return {};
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

Preparation beforePrctl(const long *Arguments) {
  switch (Arguments[0]) {
  case PR_SET_SECCOMP:
    if (Arguments[1] != SECCOMP_MODE_STRICT &&
        Arguments[1] != SECCOMP_MODE_FILTER)
      return {};
    return beforeFilter(Arguments[1] == SECCOMP_MODE_STRICT, Arguments[2]);
  case PR_SET_TSC:
    if (Arguments[1] == PR_TSC_SIGSEGV)
      Clock::leaveCounter();
    return {};
  case PR_CAP_AMBIENT:
    return Arguments[1] == PR_CAP_AMBIENT_IS_SET ? Preparation()
                                                 : suspendOnly();
  case PR_CAPBSET_DROP:
  case PR_SET_NO_NEW_PRIVS:
  case PR_SET_SECUREBITS:
    return suspendOnly();
  default:
    return {};
  }
}

Preparation beforeSeccomp(const long *Arguments) {
  const bool IsStrict = Arguments[0] == SECCOMP_SET_MODE_STRICT;
  // libseccomp finds out whether this call exists by asking for strict mode
  // with a flag, which always fails.
  if (IsStrict ? Arguments[1] != 0 : Arguments[0] != SECCOMP_SET_MODE_FILTER)
    return {};
  Preparation Done = beforeFilter(IsStrict, Arguments[2]);
  Done.FailsWithThreadId = !(Arguments[1] & SECCOMP_FILTER_FLAG_NEW_LISTENER);
  return Done;
}

Preparation prepare(abi::Restriction Call, const long *Arguments) {
  // A vfork child shares its parent's memory, and its filter is not the
  // parent's.
  if (processId() != TheIdentity.Id)
    return {};
  switch (Call) {
  case abi::Restriction::Prctl:
    return beforePrctl(Arguments);
  case abi::Restriction::Seccomp:
    return beforeSeccomp(Arguments);
  case abi::Restriction::Libseccomp:
    return prepareFor(
        exportedFilter(reinterpret_cast<void *>(Arguments[0]),
                       reinterpret_cast<int (*)(void *, int)>(Arguments[1])));
  }
  return {};
}

void conclude(const long *Words, int Result) {
  const auto &Done = *reinterpret_cast<const Preparation *>(Words);
  if (Result < 0 || (Result && Done.FailsWithThreadId))
    undo(Done);
  if (Done.HasSuspended)
    HelperThread::resume();
}

/// How many threads are inside a reported call. While there are none, a
/// stand-in need not read thread-local storage, which its thread may lack.
Atomic<int> NumReported;

} // namespace

void beforeRestriction(abi::Restriction Call, long *Words) {
  *reinterpret_cast<Preparation *>(Words) = prepare(Call, Words);
  NumReported.fetchAdd(1);
  Locals.IsRestricting = true;
}

void afterRestriction(const long *Words, int Result) {
  Locals.IsRestricting = false;
  NumReported.fetchAdd(-1);
  conclude(Words, Result);
}

WatchedRestriction::WatchedRestriction(abi::Restriction Call, long A, long B,
                                       long C)
    : Words{A, B, C} {
  const bool IsReported = NumReported.load() && Locals.IsRestricting;
  *reinterpret_cast<Preparation *>(Words) =
      !IsReported && Process::ensureStarted() ? prepare(Call, Words)
                                              : Preparation();
}

void WatchedRestriction::finish(int Result) const { conclude(Words, Result); }

} // namespace dwell
