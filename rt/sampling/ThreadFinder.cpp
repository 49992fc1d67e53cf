#include "rt/sampling/ThreadFinder.h"

#include "rt/base/Identity.h"
#include "rt/base/Settings.h"
#include "rt/rights/TimerQuota.h"
#include "rt/sampling/HelperThread.h"
#include "rt/sampling/SampleSignal.h"
#include "rt/sampling/Sampler.h"
#include "rt/support/Filters.h"
#include "rt/support/ProcFolder.h"
#include "rt/support/ThreadStatus.h"
#include "rt/threads/Registry.h"

namespace dwell {
namespace {

constexpr char OwnThreads[] = "/proc/self/task";

/// A thread that has been found and is not attached.
struct Found {
  /// It is 0 in a free entry.
  Atomic<int> Id;
  /// One more than the id of the timer that invites it, or 0 for none.
  Atomic<int> Timer;
  /// Whether it has a seccomp filter that the caller lacks.
  bool IsSandboxed;
};

constexpr uint32_t MaxFound = 4096;
Found *Entries;
/// No entry past this many has ever been used.
Atomic<uint32_t> NumEntries;

template <class Function> void forEachFound(Function Visit) {
  for (uint32_t I = 0, Count = NumEntries.load(); I < Count; ++I)
    if (Entries[I].Id.load())
      Visit(Entries[I]);
}

/// A set of thread ids, for at most the number that it is made for.
class IdSet {
public:
  explicit IdSet(size_t Most) : Size(2 * Most + 1), Ids(Size) {}
  explicit operator bool() const { return static_cast<bool>(Ids); }

  void add(int Id) {
    if (Count < Size / 2 && !placeOf(Id)) {
      placeOf(Id) = Id;
      ++Count;
    }
  }
  bool has(int Id) { return placeOf(Id); }

private:
  int &placeOf(int Id) {
    size_t Index = 2 * static_cast<size_t>(Id) % Size;
    while (Ids[Index] && Ids[Index] != Id)
      Index = (Index + 1) % Size;
    return Ids[Index];
  }

  size_t Size, Count = 0;
  Scratch<int> Ids;
};

/// libc gives the kernel a list of robust mutexes for each thread that it
/// starts, once the thread's storage is ready.
bool isThreadOfLibc(int ThreadId) {
  void *Head = nullptr;
  size_t Bytes;
  return !kernelCall(SYS_get_robust_list, ThreadId, &Head, &Bytes) && Head;
}

uint64_t numFiltersOf(int ThreadId) {
  FixedText<64> File;
  File.clear() << OwnThreads << '/' << ThreadId << "/status";
  uint64_t Count = 0;
  ThreadStatus(File.chars()).find("\nSeccomp_filters:", Count);
  return Count;
}

void deleteTimer(Found &Each) {
  if (const int Timer = Each.Timer.exchange(0)) {
    kernelCall(SYS_timer_delete, Timer - 1);
    TheTimerQuota.noteDeleted();
  }
}

void invite(Found &Each) {
  const int Id = Each.Id.load();
  if (Each.IsSandboxed || !isThreadOfLibc(Id))
    return;
  Each.IsSandboxed = numFiltersOf(Id) != numFiltersOf(threadId());
  // A timer on this clock never fires inside a system call.
  const int Clock = cpuClockOf(Id, CpuClock::User);
  const sigevent Event = SampleSignal::eventFor(Id);
  int Timer;
  if (Each.IsSandboxed || !TheTimerQuota.hasRoom() ||
      kernelCall(SYS_timer_create, Clock, &Event, &Timer))
    return;
  TheTimerQuota.noteCreated();
  Each.Timer.store(Timer + 1);
  // It repeats, because libc's handler may be in place and ignore one signal.
  const itimerspec Soon = {toTimespec(10 * Millisecond), toTimespec(1)};
  kernelCall(SYS_timer_settime, Timer, 0, &Soon, 0);
}

/// \p Next is the first entry that may be free.
bool note(int ThreadId, uint32_t &Next) {
  if (!Entries)
    Entries = static_cast<Found *>(mapPages(MaxFound * sizeof(Found)));
  while (Next < NumEntries.load() && Entries[Next].Id.load())
    ++Next;
  if (!Entries || Next == MaxFound)
    return false;
  Entries[Next].IsSandboxed = false;
  Entries[Next].Id.store(ThreadId);
  NumEntries.store(max(NumEntries.load(), Next + 1));
  return true;
}

void release(Found &Each) {
  deleteTimer(Each);
  Each.Id.store(0);
}

/// Frees the entries of the threads that have gone, or that attached while they
/// were being found, and makes entries for new ones.
bool findThreads(size_t NumAttached) {
  IdSet Known(NumAttached + NumEntries.load() + 2);
  if (!Known)
    return false;
  TheThreads.forEach([&](Thread &Each) { Known.add(Each.Life.Id); });
  forEachFound([&](Found &Each) {
    const int Id = Each.Id.load();
    if (Known.has(Id) || !threadExists(Id, TheIdentity.Id))
      release(Each);
    else
      Known.add(Id);
  });
  uint32_t Next = 0;
  bool HasNew = false;
  forEachNumberIn(OwnThreads, [&](long, uint64_t Number) {
    const auto Id = static_cast<int>(Number);
    if (Id != HelperThread::id() && !Known.has(Id))
      HasNew |= note(Id, Next);
    return true;
  });
  return HasNew;
}

} // namespace

bool inviteUnattachedThreads() {
  if (TheSettings.WhyNoSamples || TheFilters.hasUnknown() ||
      !sandboxAllowsSamples())
    return false;
  size_t NumAttached = 0, NumRunning = HelperThread::id() != 0;
  TheThreads.forEach([&](Thread &Each) {
    ++NumAttached;
    NumRunning += Each.Life.isRunning();
  });
  bool HasFound = false;
  forEachFound([&](Found &) { HasFound = true; });
  if (!HasFound && threadsIn(AT_FDCWD, OwnThreads) <= NumRunning)
    return false;
  const bool HasNew = findThreads(NumAttached);
  forEachFound([](Found &Each) {
    if (!Each.Timer.load())
      invite(Each);
  });
  return HasNew;
}

void withdrawInvitations() { forEachFound(deleteTimer); }

bool endInvitation(int ThreadId) {
  bool WasFound = false;
  // The entry stays until the finder frees it, so that only one thread does.
  forEachFound([&](Found &Each) {
    if (Each.Id.load() == ThreadId) {
      deleteTimer(Each);
      WasFound = true;
    }
  });
  return WasFound;
}

void forgetInvitations() {
  if (!Entries)
    return;
  NumEntries.store(0);
  Entries = nullptr;
}

} // namespace dwell
