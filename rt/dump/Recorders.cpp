#include "rt/dump/Recorders.h"

#include "rt/dump/Inbox.h"
#include "rt/latency/RecorderMarks.h"
#include "rt/support/Clock.h"

namespace dwell {
namespace {

/// The latest request of each recorder, in the place of its mark. A free entry
/// has no version. Further recorders get answers, but no births, no last dumps
/// and no slowest calls of their own.
abi::Request Recorders[RecorderMarks::Count];

void forget(abi::Request &Ended) {
  Ended.Version = 0;
  TheRecorderMarks.set(&Ended - Recorders, 0);
}

/// Returns the entry of the recorder that sent \p Asked, or null if all are
/// taken. A new recorder gets its mark.
abi::Request *entryFor(const abi::Request &Asked) {
  abi::Request *Free = nullptr;
  for (abi::Request &Each : Recorders) {
    if (Each.Version && Each.Secret == Asked.Secret)
      return &Each;
    if (!Each.Version)
      Free = &Each;
  }
  if (Free)
    TheRecorderMarks.set(Free - Recorders, Clock::now());
  return Free;
}

template <class Function> void forEachRecorder(Function Visit) {
  for (abi::Request &Each : Recorders) {
    if (!Each.Version)
      continue;
    if (Inbox Theirs(Each); Theirs.isAbandoned())
      forget(Each);
    else
      Visit(Theirs);
  }
}

} // namespace

bool isRecorded() {
  for (const abi::Request &Each : Recorders)
    if (Each.Version)
      return true;
  return false;
}

void serveRecorder(const abi::Request &Asked) {
  if (!Inbox::isAddress(Asked) || Asked.What > abi::Request::Finish)
    return;
  Inbox Theirs(Asked);
  if (Theirs.isAbandoned())
    return;
  abi::Request *Entry = entryFor(Asked);
  if (Entry)
    *Entry = Asked;
  Theirs.putAnswer(Asked.Serial);
  if (Entry && Asked.What == abi::Request::Finish)
    forget(*Entry);
}

void giveRecordersLastDump(DumpReason Why) {
  forEachRecorder([Why](Inbox &Theirs) { Theirs.putLastDump(Why); });
}

void announceBirth() {
  forEachRecorder([](Inbox &Theirs) { Theirs.putBirth(); });
}

void forgetEndedRecorders() {
  forEachRecorder([](Inbox &) {});
}

} // namespace dwell
