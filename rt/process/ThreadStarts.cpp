#include "rt/process/ThreadStarts.h"

#include "rt/process/Process.h"
#include "rt/sampling/SampleSignal.h"
#include "rt/support/Filters.h"

namespace dwell {

ThreadStart::Entry ThreadStart::Entries[];

ThreadStart::ThreadStart(Body *Theirs, void *Argument)
    : Theirs(Theirs), Argument(Argument) {
  SampleSignal::beforeThreadStart();
  // A filter that dwell cannot read may forbid the calls that attaching needs.
  if (!Theirs || TheFilters.hasUnknown())
    return;
  for (Entry &Each : Entries)
    if (!Each.Theirs.load() && Each.Theirs.replace(nullptr, Theirs)) {
      Each.Argument = Argument;
      Claimed = &Each;
      return;
    }
}

void ThreadStart::finish(bool HasStarted) {
  if (Claimed && !HasStarted)
    Claimed->Theirs.store(nullptr);
  SampleSignal::reclaim();
}

/// The last call is a jump, so the thread's stack is as it would be without
/// dwell.
void *ThreadStart::begin(void *Given) {
  Entry &Own = *static_cast<Entry *>(Given);
  void *Argument = Own.Argument;
  Body *Theirs = Own.Theirs.exchange(nullptr);
  Process::currentThread();
  return Theirs(Argument);
}

} // namespace dwell
