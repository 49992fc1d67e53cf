#include "rt/base/Warnings.h"

#include "rt/base/Names.h"

namespace dwell {
namespace {

constexpr uintptr_t MistakeMask = alignof(Name) - 1;
static_assert(unsigned(PhaseMistake::LeftOpen) <= MistakeMask);

#define DWELL_COST_OF_NO_HELPER                                                \
  ", so there are no checkpoints, and waits amid dense calls may be in the "   \
  "wrong rows"

const char *wording(PhaseMistake Kind) {
  switch (Kind) {
  case PhaseMistake::StrayEnd:
    return "was ended but was not open";
  case PhaseMistake::EndedByOuter:
    return "was still open when a phase around it ended";
  case PhaseMistake::LeftOpen:
    return "was never ended";
  }
  return "";
}

} // namespace

const char *wording(Warning Kind) {
  switch (Kind) {
  case Warning::OutOfMemory:
    return "memory ran out, so calls, phases or counts are missing";
  case Warning::TooManyContexts:
    return "a thread reached DWELL_MAX_CONTEXTS: self times and the calls "
           "between any two functions are exact, but later paths are under "
           "(other paths), so inclusive and "
           "external times are approximate";
  case Warning::TooManyTallies:
    return "a thread had no room to count work on more paths: each function's "
           "own work is exact, but that of later paths is under (other paths), "
           "in no phase; raise DWELL_MAX_CONTEXTS";
  case Warning::WorkLost:
    return "memory ran out, so some work is missing";
  case Warning::TasksTooDeep:
    return "tasks or coroutines nested over 65,536 deep; the rest count for "
           "the code that ran them";
  case Warning::TooManySuspended:
    return "over 262,144 timed calls and phases were suspended at once; the "
           "rest have no durations";
  case Warning::TooManySites:
    return "dwell_site_for made over 1,000,000 sites; the rest are in (other "
           "sites)";
  case Warning::TooManyCounters:
    return "over 65,536 counter names; the rest are in (other counters)";
  case Warning::TooManyPhaseNames:
    return "over 16,384 phase names; the rest are in (other phases)";
  case Warning::TooManyPhases:
    return "a thread had over 32,768 paths of phases; the rest are in (other "
           "phases)";
  case Warning::TooManySubjects:
    return "over 262,144 subjects; the rest are in (other subjects)";
  case Warning::TooManyThreadNames:
    return "ended threads had over 256 names; the rest are in (other threads)";
  case Warning::PhasesTooDeep:
    return "phases nested over 256 deep, or inside (other phases), count as "
           "part of the phase around them";
  case Warning::NameCut:
    return "a name was cut to 4,096 bytes";
  case Warning::FiberMoved:
    return "a fiber moved between threads: calls are exact, but some appear "
           "without their callers";
  case Warning::NoHelperThread:
    return "dwell could not start its thread" DWELL_COST_OF_NO_HELPER;
  case Warning::NoHelperInSandbox:
    return "dwell's thread stopped at the program's seccomp "
           "filter" DWELL_COST_OF_NO_HELPER;
  case Warning::NoRoomForHelper:
    return "dwell went without its thread, to leave a tight `ulimit -u` or "
           "pids.max to the program" DWELL_COST_OF_NO_HELPER;
  case Warning::LastBeforeSandbox:
    return "this dump was written just before the program installed a seccomp "
           "filter that forbids writing files; what came after is missing";
  case Warning::UnknownSandbox:
    return "the program installed a seccomp filter past libc, which dwell "
           "cannot read; if this dump is a "
           "checkpoint, that filter may have prevented a later one";
  case Warning::SamplesForbidden:
    return "samples stopped when the program installed a seccomp filter that "
           "forbids their system calls";
  case Warning::MorePhaseMistakes:
    return "more phases were left open or wrongly ended than are named here";
  case Warning::TooManyAddresses:
    return "a thread was sampled at over 262,144 pairs of context and stack; "
           "later samples with new stacks keep only their context, as do "
           "those in generated code from half that number";
  case Warning::TooManyStacks:
    return "samples found over 524,288 paths through code without probes; "
           "later samples on new paths are cut short, as are those through "
           "generated code from half that number";
  case Warning::NoSampleTimer:
    return "a thread has no samples, because it got no timer: dwell leaves "
           "three quarters of `ulimit -i` free, and a sandbox may forbid "
           "timers";
  case Warning::ForeignSignalStack:
    return "a thread's samples stopped, because it could not have dwell's "
           "alternate signal stack, as after sigaltstack with SS_AUTODISARM";
  case Warning::NoKernelSamples:
    return "the kernel's work has no samples, and is part of the rows and "
           "lines around it: they could end a wait on an io_uring early, "
           "because liburing is not its shared library, or another library "
           "replaces syscall";
  case Warning::SamplesMissed:
    return "samples are missing for a while after the program's second thread "
           "started unseen, or unprofiled code jumped out of a signal handler";
  case Warning::ShortThreads:
    return "a thread had no samples, because it was one of a run of very short "
           "threads";
  case Warning::TooManyPhaseContexts:
    return "a thread's phases had too many contexts to keep apart; totals are "
           "whole, but --phase lacks some calls; raise DWELL_MAX_CONTEXTS";
  case Warning::TooManyStories:
    return "a thread kept over 4,096 slow calls; the rest have their "
           "durations, but not where the time went";
  case Warning::TimedCallResumed:
    return "a timed call was taken for ended when unprofiled code or longjmp "
           "switched stacks, so its duration is too short";
  case Warning::TimingInterrupted:
    return "a timed call or phase in a signal handler interrupted the timing "
           "of another; it is in the spread, but not among the slowest calls";
  case Warning::TooManyContendedLocks:
    return "threads waited for several hundred locks or conditions at once, so "
           "some waits have no holder";
  case Warning::OtherHeapRecorder:
    return "a heap recorder of another release of dwell was not used; rebuild "
           "the program with the dwell that runs it";
  case Warning::NumKinds:
    break;
  }
  return "";
}

void WarningLog::add(PhaseMistake Kind, const Name &Phase) {
  const uintptr_t What = reinterpret_cast<uintptr_t>(&Phase) | unsigned(Kind);
  for (NamedMistake &Mistake : Mistakes) {
    if (!Mistake.What.load())
      Mistake.What.replace(0, What);
    if (Mistake.What.load() == What) {
      Mistake.Times.fetchAdd(1);
      return;
    }
  }
  add(Warning::MorePhaseMistakes);
}

bool WarningLog::next(unsigned &Cursor, Message &Out) const {
  while (Cursor < NumKinds + MaxPhaseMistakes) {
    const unsigned Index = Cursor++;
    const NamedMistake *Mistake =
        Index < NumKinds ? nullptr : &Mistakes[Index - NumKinds];
    const uint64_t Count = (Mistake ? Mistake->Times : Times[Index]).load();
    if (!Count)
      continue;
    if (Mistake) {
      const uintptr_t What = Mistake->What.load();
      describe(PhaseMistake(What & MistakeMask),
               *reinterpret_cast<Name *>(What & ~MistakeMask), Out);
    } else {
      Out.clear() << wording(Warning(Index));
    }
    if (Count > 1)
      Out << " (" << Count << " times)";
    return true;
  }
  return false;
}

void describe(PhaseMistake Kind, const Name &Phase, Message &Out) {
  appendPlain(Out.clear() << "phase \"", Phase.text(), 200);
  Out << "\" " << wording(Kind);
}

void appendPlain(Message &Out, Text Bytes, size_t Limit) {
  for (const char Byte : Bytes.first(min(Bytes.Size, Limit)))
    Out << (static_cast<unsigned char>(Byte) < ' ' || Byte == 127 ? '?' : Byte);
  if (Bytes.Size > Limit)
    Out << "...";
}

} // namespace dwell
