#include "cli/dump/DumpNaming.h"

#include "cli/dump/DumpFinder.h"
#include "cli/dump/DumpHeader.h"
#include "cli/support/Destination.h"
#include "rt/abi/FileRules.h"

#include "llvm/ADT/StringExtras.h"

#include <csignal>
#include <unistd.h>

using namespace llvm;

namespace dwell {
namespace {

std::string asFileName(std::string Text) {
  for (char &Each : Text)
    if (Each == '/' || Each == '\0')
      Each = '_';
  return Text.find_first_not_of('.') == std::string::npos ? "_" : Text;
}

struct Expansion {
  std::string Path;
  bool HasId = false;
  /// Whether the process chose none of the path.
  bool IsFixed = true;
};

Expansion expand(StringRef Pattern, const Process &Writer) {
  const std::pair<StringRef, std::string> Values[] = {
      {"%e", asFileName(Writer.Program)},
      {"%h", asFileName(Writer.Host)},
      {"%p", utostr(Writer.Pid)},
      {"%r", utostr(Writer.anyRank().value_or(0))},
      {"%%", "%"}};
  Expansion Result;
  while (!Pattern.empty()) {
    const auto *Known = find_if(Values, [&](const auto &Each) {
      return Pattern.consume_front(Each.first);
    });
    if (Known == std::end(Values)) {
      Result.Path += Pattern.front();
      Pattern = Pattern.drop_front();
      continue;
    }
    Result.Path += Known->second;
    Result.HasId |= Known->first == "%p";
    Result.IsFixed &= Known->first == "%%";
  }
  return Result;
}

std::string withSuffix(StringRef Path, uint64_t Pid, unsigned Attempt) {
  if (Attempt == 0)
    return Path.str();
  const bool HasExtension = Path.consume_back(".dwell");
  return Path.str() + "." + utostr(Pid) +
         (Attempt > 1 ? "-" + utostr(Attempt) : "") +
         (HasExtension ? ".dwell" : "");
}

bool endedBefore(const Process &Old, const Process &New) {
  if (Old.WrittenNs >= New.StartedNs)
    return false;
  return Old.State == "exit" || Old.State == "signal" ||
         (Old.Host == New.Host && Old.Pid != New.Pid &&
          kill(static_cast<pid_t>(Old.Pid), 0) != 0 && errno == ESRCH);
}

} // namespace

DumpName nameForDump(StringRef Pattern, const Process &Writer) {
  const Expansion Wanted = expand(Pattern, Writer);
  for (unsigned Attempt = 0;; ++Attempt) {
    const std::string Path = withSuffix(Wanted.Path, Writer.Pid, Attempt);
    Expected<Destination> Target = Destination::find(Path);
    const bool IsFree = errorToBool(Target.takeError()) || !Target->Status;
    if (!IsFree && Target->isStream()) {
      if (Wanted.IsFixed && !Target->IsForeign)
        return {Path};
      continue;
    }
    const bool IsShared = Attempt == 0 && !Wanted.HasId;
    if (IsShared && Writer.IsForked)
      continue;
    if (IsFree)
      return {Path};
    std::vector<Process> Old;
    consumeError(readProcesses(Path).moveInto(Old));
    if (Old.size() == 1 && Old.front().writer() == Writer.writer())
      return {Path, Old.front().WrittenNs > Writer.WrittenNs};
    const auto HasEnded = [&](const Process &P) {
      return endedBefore(P, Writer);
    };
    if (IsShared && !Target->IsForeign &&
        (holdsDump(Path) ? all_of(Old, HasEnded) : Wanted.IsFixed))
      return {Path};
  }
}

std::optional<std::string> sparePattern() {
  std::vector<StringRef> Places{std::getenv("TMPDIR")};
  copy(abi::SparePlaces, std::back_inserter(Places));
  for (const StringRef Place : Places) {
    const std::string Folder =
        Place.str() + abi::SparePrefix + utostr(geteuid());
    if (Place.take_front() != "/" ||
        errorToBool(Destination::find(Folder).takeError()))
      continue;
    mkdir(Folder.c_str(), 0700);
    if (struct stat Status{}; lstat(Folder.c_str(), &Status) == 0 &&
                              abi::isSpareFolderOf(geteuid(), Status))
      return absolutePattern("", Folder);
  }
  return std::nullopt;
}

} // namespace dwell
