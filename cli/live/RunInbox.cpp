#include "cli/live/RunInbox.h"

#include "cli/dump/DumpList.h"
#include "cli/dump/DumpNaming.h"
#include "cli/support/Failure.h"
#include "cli/support/OutputFile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <unistd.h>

using namespace llvm;

namespace dwell {

RunInbox::RunInbox(std::string Pattern, raw_ostream &Standard)
    : Pattern(std::move(Pattern)), Standard(Standard) {
  consumeError(Inbox::make("", Inbox::ForRun).moveInto(Box));
}

Error RunInbox::putAt(StringRef ToPattern, const HandedDump &Dump, Writer Write,
                      std::string &Path) {
  const DumpName Chosen = nameForDump(ToPattern, Dump.Writer);
  Path = Chosen.Path;
  return Chosen.HoldsNewer ? Error::success()
                           : writeDumpOf(Dump.File, Path, Standard, Write);
}

std::optional<std::string> RunInbox::put(const HandedDump &Dump, Writer Write,
                                         RunNews &Told) {
  std::string Path;
  if (Error E = putAt(Pattern, Dump, Write, Path)) {
    const std::string Cause = toString(std::move(E));
    const std::optional<std::string> Spare = sparePattern();
    const bool IsLost = !Spare || errorToBool(putAt(*Spare, Dump, Write, Path));
    Told.Warnings.insert(Cause + "; the dump is " + (IsLost ? "lost" : Path));
    if (IsLost)
      return std::nullopt;
  }
  return Path;
}

std::optional<std::string> RunInbox::copy(const HandedDump &Dump,
                                          RunNews &Told) {
  const auto Write = [&](raw_ostream &OS) -> Error {
    const auto Buffer = MemoryBuffer::getFile(Dump.File);
    if (!Buffer)
      return failure("cannot read what " + describe(Dump.Writer) +
                     " handed over: " + Buffer.getError().message());
    OS << (*Buffer)->getBuffer();
    return Error::success();
  };
  return put(Dump, Write, Told);
}

void RunInbox::accept(HandedDump Dump) {
  if (Dump.Writer.IsPlain) {
    std::swap(Dump, Plain[{Dump.Writer.Pid, Dump.Writer.StartedNs}]);
  } else if (const std::optional<std::string> Path = copy(Dump, News);
             Path && !is_contained(News.Delivered, *Path)) {
    News.Delivered.push_back(*Path);
  }
  unlink(Dump.File.c_str());
}

void RunInbox::deliver() {
  if (!Box)
    return;
  Mail New;
  Box->collect(New);
  News.Unsaved = std::move(New.Unsaved);
  for (const std::string &File : New.LastDumps) {
    Expected<std::vector<Process>> Writers = readProcesses(File);
    if (Writers && Writers->size() == 1) {
      accept({File, Writers->front()});
      continue;
    }
    if (!Writers)
      News.Warnings.insert("a process handed over a dump that is lost: " +
                           toString(Writers.takeError()));
    unlink(File.c_str());
  }
}

RunNews RunInbox::finish() {
  if (Box) {
    Box->stopListening();
    deliver();
    News.HasSaved = Box->holds(abi::SomeSaved);
    News.HadPrivileged = !Box->holds(abi::NonePrivileged);
    append_range(News.Plain, make_second_range(Plain));
  }
  return std::move(News);
}

} // namespace dwell
