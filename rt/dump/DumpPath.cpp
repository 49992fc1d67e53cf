#include "rt/dump/DumpPath.h"

#include "rt/support/Atomic.h"

namespace dwell {

bool expandPattern(Text Pattern, const Identity &Self, int Rank, Path &Out) {
  bool HasId = false;
  for (size_t I = 0; I < Pattern.Size; ++I) {
    const bool IsEscape = Pattern.Bytes[I] == '%' && I + 1 < Pattern.Size;
    switch (IsEscape ? Pattern.Bytes[++I] : '%') {
    case 'e':
      Out << Self.Program.text();
      break;
    case 'p':
      Out << Self.Id;
      HasId = true;
      break;
    case 'h':
      Out << Self.Host.text();
      break;
    case 'r':
      Out << max(Rank, 0);
      break;
    case '%':
      Out << Pattern.Bytes[I];
      break;
    default:
      Out << '%' << Pattern.Bytes[I];
    }
  }
  return HasId;
}

void addSuffix(Path &Name, int ProcessId, uint64_t Attempt) {
  constexpr Text Extension = ".dwell";
  if (Name.overflowed())
    return;
  const bool HasExtension = Name.text().endsWith(Extension);
  if (HasExtension)
    Name.cutTo(Name.text().Size - Extension.Size);
  Name << '.' << ProcessId;
  if (Attempt > 1)
    Name << '-' << Attempt;
  if (HasExtension)
    Name << Extension;
}

bool mayReplace(Text Head, const Identity &Self, bool HasId) {
  if (!Head.startsWith("{\"format\":\"dwell\""))
    return true;
  // Quotes inside a JSON string are escaped, so no name can pass for a key.
  const uint64_t Id = Head.after("\"pid\":").takeNumber();
  const bool IsSameId = Id == static_cast<uint64_t>(Self.Id);
  if (IsSameId && Head.after("\"started_ns\":").takeNumber() == Self.StartedNs)
    return true;
  if (HasId || Head.after("\"written_ns\":").takeNumber() >= Self.BeganByNs)
    return false;
  const Text State = Head.after("\"state\":\"");
  if (State.startsWith("exit") || State.startsWith("signal"))
    return true;
  // The process went on after it wrote that dump, so it may still be running.
  // It may even be this process, before an exec.
  const Text Host = Head.after("\"host\":\"");
  if (!Host.startsWith(Self.Host.text()) ||
      !Host.from(Self.Host.text().Size).startsWith("\""))
    return false;
  const uint64_t Birth = Head.after("\"birth\":").takeNumber();
  if (IsSameId)
    return Birth != Self.Birth;
  return !Birth || birthOf(Id) != Birth;
}

} // namespace dwell
