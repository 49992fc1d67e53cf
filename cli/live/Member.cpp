#include "cli/live/Member.h"

#include "cli/symbols/ElfFile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace dwell {
namespace {

/// A process of this age has got through exec and started its thread.
constexpr std::chrono::milliseconds StartUpTime{100};

constexpr char IsStopped[] = "is stopped, and cannot answer until it goes on";
constexpr char HasNoThread[] =
    "has no thread of dwell's to answer, as in a strict sandbox, or "
    "with DWELL_CLOCK=precise DWELL_INTERVAL=0";
constexpr char DoesNotAnswer[] =
    "does not answer; it may be linked with an older dwell, or be unable to "
    "write to its /tmp, as when that is full";

/// The shared runtime has both the note and its own name. It does not count,
/// since `dwell run` gives it to every process.
bool isLinkedWithRuntime(const ElfFile &File) {
  const ElfSection *Names = File.section(".dynstr");
  const bool NamesRuntime =
      Names && Names->Bytes.contains(StringRef("\0libdwell.so\0", 13));
  return NamesRuntime != (File.section(".note.dwell") != nullptr);
}

} // namespace

bool isProfiledFile(const std::string &Path) {
  static std::map<sys::fs::UniqueID, bool> Known;
  sys::fs::UniqueID Id;
  if (sys::fs::getUniqueID(Path, Id))
    return false;
  const auto [It, IsNew] = Known.emplace(Id, false);
  if (IsNew) {
    Expected<std::unique_ptr<ElfFile>> File = ElfFile::open(Path);
    It->second = !errorToBool(File.takeError()) && isLinkedWithRuntime(**File);
  }
  return It->second;
}

bool Member::isAskedThreadAlive() const {
  return AskedThread != 0 &&
         sys::fs::exists(Facts.path("task/" + Twine(AskedThread)));
}

bool Member::refresh() {
  std::optional<LiveProcess> Now = LiveProcess::find(Facts.Pid);
  HasEnded = HasEnded || !Now || Now->Birth != Facts.Birth;
  if (Now && !HasEnded)
    Facts = std::move(*Now);
  return !HasEnded;
}

bool Member::ask(RequestSender &Sender, pid_t HelperId,
                 abi::Request::Action What) {
  Expected<uint32_t> Serial = Sender.ask(Facts, HelperId, What);
  AskedThread = HelperId;
  if (!Serial) {
    std::string Cause = toString(Serial.takeError());
    if (refresh())
      Trouble = std::move(Cause);
    return false;
  }
  LastSerial = *Serial;
  return true;
}

void Member::keepInTouch(RequestSender &Sender) {
  if (isAskedThreadAlive() || !refresh())
    return;
  if (const Helper Theirs = Helper::of(Facts); Theirs.Is == Helper::Listening)
    ask(Sender, Theirs.Id, abi::Request::Answer);
}

void Member::beginRound() {
  IsDue = true;
  IsAskedInRound = HasAnswered = false;
}

bool Member::advance(RequestSender &Sender, abi::Request::Action What,
                     bool MayLackThread) {
  if (!IsDue || (IsAskedInRound && isAskedThreadAlive()))
    return IsDue && !IsSilent;
  if (!refresh())
    return IsDue = false;
  switch (const Helper Theirs = Helper::of(Facts); Theirs.Is) {
  case Helper::Listening:
    IsDue = IsAskedInRound = ask(Sender, Theirs.Id, What);
    break;
  case Helper::Busy:
    break;
  case Helper::Stopped:
    Trouble = IsStopped;
    IsDue = false;
    break;
  case Helper::Missing:
    // The thread is also absent for a moment while rights change.
    const bool IsProfiled = any_of(Facts.codeFiles(), isProfiledFile);
    // A process can be stopped before it has started the thread.
    if (IsProfiled && Facts.isStopped()) {
      Trouble = IsStopped;
      return IsDue = false;
    }
    IsDue = !MayLackThread &&
            (IsProfiled || sinceBoot() - Facts.bornAt() < StartUpTime);
    if (!IsDue && !IsProfiled)
      Trouble.clear();
    else if (!IsDue)
      Trouble = Facts.isPrivileged() ? IsPrivileged : HasNoThread;
  }
  return IsDue && !IsSilent;
}

bool Member::accept(uint32_t Serial) {
  if (Serial != LastSerial)
    return false;
  Trouble.clear();
  IsSilent = false;
  if (!IsDue || !IsAskedInRound)
    return false;
  IsDue = false;
  return HasAnswered = true;
}

void Member::giveUp() {
  if (!std::exchange(IsDue, false))
    return;
  IsSilent = true;
  Trouble = DoesNotAnswer;
}

} // namespace dwell
