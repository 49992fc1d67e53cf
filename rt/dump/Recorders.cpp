#include "rt/dump/Recorders.h"

#include <sys/file.h>

#include "rt/base/Identity.h"
#include "rt/dump/Descriptor.h"
#include "rt/latency/RecorderMarks.h"
#include "rt/support/Clock.h"

namespace dwell {
namespace {

using FileName = FixedText<64>;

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

/// The folder of one recorder. Whoever may signal the process need not have all
/// of its rights, so no link that the recorder could have made is followed.
class Inbox {
public:
  explicit Inbox(const abi::Request &Of)
      : Outer(outerFolder(Of).chars(), FolderFlags),
        Folder((Name.clear() << Of.Secret).chars(), FolderFlags, Outer.get()) {}

  /// It is false if that cannot be told, as when no descriptor is free.
  bool isAbandoned() const {
    if (Folder.error())
      return Outer.error() == ENOENT || Folder.error() == ENOENT;
    const Descriptor Lock(abi::InboxLock, O_RDONLY | O_NOFOLLOW, Folder.get());
    return Lock.error() ? Lock.error() == ENOENT
                        : !kernelCall(SYS_flock, Lock.get(), LOCK_SH | LOCK_NB);
  }

  void putAnswer(uint32_t Serial) {
    Name.clear() << uint64_t{Serial} << abi::AnswerEnding;
    putDump({DumpReason::Requested});
  }

  void putLastDump(DumpReason Why) {
    Name.clear() << TheIdentity.Id << '-' << TheIdentity.StartedNs
                 << abi::LastEnding;
    putDump(Why);
  }

  void putBirth() {
    Name.clear() << TheIdentity.Id << '-' << TheIdentity.Birth
                 << abi::BornEnding;
    const Descriptor Empty(Name.chars(), NewFileFlags, Folder.get());
  }

private:
  static constexpr int FolderFlags = O_PATH | O_DIRECTORY | O_NOFOLLOW;
  static constexpr int NewFileFlags = O_WRONLY | O_CREAT | O_EXCL;

  FileName &outerFolder(const abi::Request &Of) {
    return Name.clear() << abi::InboxPlaces[Of.Place] << '/' << abi::InboxPrefix
                        << Of.Folder;
  }

  void putDump(DumpReason Why) {
    Part.clear() << TheIdentity.Id << '-' << TheIdentity.StartedNs
                 << abi::PartEnding;
    Descriptor File(Part.chars(), NewFileFlags, Folder.get());
    if (!File.error() && (writeDump(File.get(), Why) || File.close() ||
                          kernelCall(SYS_renameat2, Folder.get(), Part.chars(),
                                     Folder.get(), Name.chars(), 0)))
      kernelCall(SYS_unlinkat, Folder.get(), Part.chars(), 0);
  }

  FileName Name, Part;
  Descriptor Outer, Folder;
};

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
  if (Asked.Place >= sizeof abi::InboxPlaces / sizeof *abi::InboxPlaces ||
      Asked.What > abi::Request::Finish)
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
