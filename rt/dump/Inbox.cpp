#include "rt/dump/Inbox.h"

#include "rt/base/Identity.h"

namespace dwell {

constexpr int NewFileFlags = O_WRONLY | O_CREAT | O_EXCL;

Inbox::Inbox(const abi::Request &Address) {
  constexpr int Flags = O_PATH | O_DIRECTORY | O_NOFOLLOW;
  Name.clear() << abi::InboxPlaces[Address.Place] << '/' << abi::InboxPrefix
               << Address.Folder;
  if (!Outer.open(Name.chars(), Flags, AT_FDCWD, 0))
    Folder.open((Name.clear() << Address.Secret).chars(), Flags, Outer.get(),
                0);
}

bool Inbox::isAbandoned() const {
  if (Folder.error())
    return Outer.error() == ENOENT || Folder.error() == ENOENT;
  const Descriptor Lock(abi::InboxLock, O_RDONLY | O_NOFOLLOW, Folder.get());
  return Lock.error() ? Lock.error() == ENOENT
                      : !kernelCall(SYS_flock, Lock.get(), LOCK_SH | LOCK_NB);
}

void Inbox::putAnswer(uint32_t Serial) {
  Name.clear() << uint64_t{Serial} << abi::AnswerEnding;
  putDump({DumpReason::Requested});
}

int Inbox::putLastDump(DumpReason Why) {
  Name.clear() << TheIdentity.Id << '-' << TheIdentity.StartedNs
               << abi::LastEnding;
  return putDump(Why);
}

void Inbox::putBirth() {
  Name.clear() << TheIdentity.Id << '-' << TheIdentity.Birth << abi::BornEnding;
  putEmpty(Name.chars());
}

bool Inbox::putEmpty(const char *File) {
  return !Descriptor(File, NewFileFlags, Folder.get()).error();
}

bool Inbox::rename(const char *From, const char *To) {
  return !kernelCall(SYS_renameat2, Folder.get(), From, Folder.get(), To, 0);
}

bool Inbox::remove(const char *File) {
  return !kernelCall(SYS_unlinkat, Folder.get(), File, 0);
}

int Inbox::putDump(DumpReason Why) {
  if (Folder.error())
    return Outer.error() ? Outer.error() : Folder.error();
  Part.clear() << TheIdentity.Id << '-' << TheIdentity.StartedNs
               << abi::PartEnding;
  // The inbox's owner may be another user, and nobody else can reach the file.
  Descriptor File(Part.chars(), NewFileFlags, Folder.get(), 0644);
  if (File.error())
    return File.error();
  int Error = writeDump(File.get(), Why);
  if (!Error)
    Error = File.close();
  if (!Error && !rename(Part.chars(), Name.chars()))
    Error = ENOENT;
  if (Error)
    remove(Part.chars());
  return Error;
}

} // namespace dwell
