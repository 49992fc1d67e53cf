#include "rt/process/StandIns.h"

#include "rt/base/Identity.h"
#include "rt/base/Settings.h"
#include "rt/process/HeapLink.h"
#include "rt/process/LibcCalls.h"
#include "rt/process/Process.h"
#include "rt/process/SignalActions.h"
#include "rt/process/SignalCalls.h"
#include "rt/process/StaticLink.h"
#include "rt/process/SystemCalls.h"
#include "rt/sampling/RingWaits.h"
#include "rt/sampling/Sampler.h"
#include "rt/support/Imports.h"

// In a static program, these are null unless some code uses them.
#pragma weak sigaltstack
extern "C" [[gnu::weak, gnu::visibility("default")]] long syscall(long,
                                                                  ...) noexcept;

namespace dwell {
namespace {

Redirection SignalCalls[] = {
    DWELL_REDIRECTION("sigaction", dwellSigaction),
    DWELL_REDIRECTION("__sigaction", dwellSigaction),
    DWELL_REDIRECTION("signal", dwellSignal),
    DWELL_REDIRECTION("bsd_signal", dwellSignal),
    DWELL_REDIRECTION("ssignal", dwellSignal),
    DWELL_REDIRECTION("sysv_signal", dwellSysvSignal),
    DWELL_REDIRECTION("__sysv_signal", dwellSysvSignal),
    DWELL_REDIRECTION("sigset", dwellSigset),
    DWELL_REDIRECTION("siginterrupt", dwellSiginterrupt),
    DWELL_REDIRECTION("sigaltstack", dwellSigaltstack),
    DWELL_REDIRECTION("syscall", dwellSyscall)};

/// Before glibc 2.34, libpthread has a sigaction of its own.
bool isPartOfLibc(const DynamicSection &Section) {
  const Text Name = Section.name();
  return Name == "libc.so.6" || Name == "libpthread.so.0";
}

template <class Function> void forEachPartOfLibc(Function Visit) {
  forEachLoadedObject([&](const LoadedObject &Each, const char *) {
    if (isPartOfLibc(DynamicSection(Each)))
      Visit(Each);
    return true;
  });
}

/// A sanitizer, for one, defines libc's functions itself, and has looked up
/// libc's before dwell could redirect them.
bool isDefinedOutsideLibc(Text Name) {
  bool IsFound = false;
  forEachLoadedObject([&](const LoadedObject &Each, const char *) {
    const DynamicSection Section(Each);
    IsFound = Section.defines(Name) && !isPartOfLibc(Section);
    return !IsFound;
  });
  return IsFound;
}

/// Returns whether all code now calls the stand-ins.
bool redirectSignalCalls() {
  if (isDefinedOutsideLibc("sigaction"))
    return false;
  forEachPartOfLibc(
      [](const LoadedObject &Each) { findOriginals(Each, SignalCalls); });
  auto *Libc =
      reinterpret_cast<SignalActions::Setter *>(SignalCalls[0].Original);
  if (!Libc)
    return false;
  SignalActions::setUp(Libc);
  bool IsDone = true;
  forEachPartOfLibc(
      [&](const LoadedObject &Each) { IsDone &= redirect(Each, SignalCalls); });
  return IsDone;
}

bool hasStaticStandIns() {
  // The compiler takes two functions to have two addresses.
  SignalActions::Setter *volatile Own = dwellStaticSigaction;
  return Own && Own == sigaction;
}

/// Samples need no hiding, and go on unless they could disturb a call.
void leaveSignalsAlone(bool MayDisturb) {
  TheSettings.HandlesSignals = false;
  if (MayDisturb && !TheSettings.WhyNoSamples)
    TheSettings.WhyNoSamples = no_samples::UnseenCalls;
}

bool isProfiled(const LoadedObject &Object) {
  static constexpr Text Runtime = "libdwell.so";
  const DynamicSection Section(Object);
  bool IsLinked = false;
  Section.forEachNeed([&](Text Needed) { IsLinked |= Needed == Runtime; });
  if (!(Runtime == Section.name()))
    Object.forEachNote("dwell",
                       [&](const Elf64_Nhdr &, Text) { IsLinked = true; });
  return IsLinked;
}

void noteObject(const LoadedObject &Object, bool IsStarting) {
  // liburing is usually linked without the start file that tells of its load.
  if (!TheSettings.WhyNoSamples)
    watchRingWaits(Object);
  if (IsStarting)
    joinToHeapRecorder(Object);
}

} // namespace

void installStandIns(void (*BeforeDeath)(int, bool)) {
  if (TheSettings.IsPrivileged)
    return;
  bool IsDynamic = false;
  forEachPartOfLibc([&](const LoadedObject &Each) {
    IsDynamic = true;
    redirect(Each, libcCalls());
  });
  if (!TheSettings.HandlesSignals && TheSettings.WhyNoSamples)
    return;
  if (!(IsDynamic ? redirectSignalCalls() : hasStaticStandIns())) {
    leaveSignalsAlone(IsDynamic || sigaltstack || syscall);
    return;
  }
  if (IsDynamic && isDefinedOutsideLibc("syscall"))
    avoidKernelSamples();
  SignalActions::takeOver(TheSettings.HandlesSignals ? BeforeDeath : nullptr);
}

bool hasProfiledObject() {
  bool IsFound = false;
  forEachLoadedObject([&](const LoadedObject &Each, const char *) {
    return !(IsFound = isProfiled(Each));
  });
  return IsFound;
}

void noteLoadedObject(uintptr_t Address) {
  if (TheIdentity.IsPlain.load() && hasProfiledObject())
    Process::noteProfiledCode();
  forEachLoadedObject([&](const LoadedObject &Each, const char *) {
    noteObject(Each, /*IsStarting=*/Each.holds(Address));
    return true;
  });
}

void noteLoadedObjects() {
  forEachLoadedObject([](const LoadedObject &Each, const char *) {
    noteObject(Each, /*IsStarting=*/true);
    return true;
  });
}

} // namespace dwell
