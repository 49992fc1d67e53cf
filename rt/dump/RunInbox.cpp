#include "rt/dump/RunInbox.h"

#include "rt/base/Identity.h"
#include "rt/base/Settings.h"
#include "rt/dump/Inbox.h"

namespace dwell {
namespace {

abi::Request Address;
bool HasAddress, HasGiven;

/// The name of the file that says that this process lacks a dump, or nothing.
Inbox::FileName Note;

bool parseAddress(Text Value) {
  Address.Place = static_cast<uint8_t>(Value.takeNumber());
  Value = Value.after("-");
  Address.Folder = Value.takeNumber();
  Value = Value.after("-");
  Address.Secret = Value.takeNumber();
  return Address.Secret && Inbox::isAddress(Address);
}

void putNote(int Error) {
  Inbox Run(Address);
  if (Note.text().Size && !Run.remove(Note.chars()))
    return;
  Note.clear() << TheIdentity.Id << '-' << TheIdentity.Birth << '-' << Error
               << '-' << TheIdentity.Program.text() << abi::UnsavedEnding;
  if (!Run.putEmpty(Note.chars()))
    Note.clear();
}

} // namespace

void tellRunOfStart() {
  if (!parseAddress(TheSettings.Inbox))
    return;
  if (TheSettings.IsPrivileged) {
    Inbox(Address).remove(abi::NonePrivileged);
    return;
  }
  HasAddress = true;
  if (!TheIdentity.IsPlain.load())
    putNote(0);
}

void tellRunOfSave(int Error) {
  if (HasAddress && Error)
    putNote(Error);
  else if (Note.text().Size &&
           Inbox(Address).rename(Note.chars(), abi::SomeSaved))
    Note.clear();
}

int giveRunDump(DumpReason Why) {
  if (!HasAddress)
    return ENOENT;
  Inbox Run(Address);
  if (Run.isAbandoned())
    return ENOENT;
  const int Error = Run.putLastDump(Why);
  HasGiven |= !Error;
  // The command frees the lock before it looks for the last time.
  return Run.isAbandoned() ? ENOENT : Error;
}

bool isFirstOfRun() {
  return !TheIdentity.IsForked &&
         TheIdentity.ParentId == TheSettings.PreloaderId;
}

bool hasGivenRunDump() { return HasGiven; }

void forgetNoteToRun() {
  if (!HasAddress)
    return;
  Note.clear();
  HasGiven = false;
}

} // namespace dwell
