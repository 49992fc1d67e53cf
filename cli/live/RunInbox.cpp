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

Error RunInbox::copy(const std::string &File, const Process &Writer,
                     StringRef ToPattern, std::string &Path) {
  const DumpName Chosen = nameForDump(ToPattern, Writer);
  Path = Chosen.Path;
  if (Chosen.HoldsNewer)
    return Error::success();
  const auto Buffer = MemoryBuffer::getFile(File);
  if (!Buffer)
    return failure(Path + ": cannot read what its process handed over: " +
                   Buffer.getError().message());
  return writeDumpOf(File, Path, Standard, [&](raw_ostream &OS) {
    OS << (*Buffer)->getBuffer();
    return Error::success();
  });
}

void RunInbox::deliver(const std::string &File, const Process &Writer) {
  std::string Path;
  if (Error E = copy(File, Writer, Pattern, Path)) {
    const std::string Cause = toString(std::move(E));
    const std::optional<std::string> Spare = sparePattern();
    const bool IsLost = !Spare || errorToBool(copy(File, Writer, *Spare, Path));
    News.Warnings.insert(Cause + "; the dump is " + (IsLost ? "lost" : Path));
    if (IsLost)
      return;
  }
  if (!is_contained(News.Delivered, Path))
    News.Delivered.push_back(Path);
}

void RunInbox::deliver() {
  if (!Box)
    return;
  Mail New;
  Box->collect(New);
  News.Unsaved = std::move(New.Unsaved);
  for (const std::string &File : New.LastDumps) {
    Expected<std::vector<Process>> Writers = readProcesses(File);
    if (!Writers)
      News.Warnings.insert("a process handed over a dump that is lost: " +
                           toString(Writers.takeError()));
    else if (Writers->size() == 1)
      deliver(File, Writers->front());
    unlink(File.c_str());
  }
}

RunNews RunInbox::finish() {
  if (Box) {
    Box->stopListening();
    deliver();
    News.HasSaved = Box->holds(abi::SomeSaved);
    News.HadPrivileged = !Box->holds(abi::NonePrivileged);
    Box.reset();
  }
  return std::move(News);
}

} // namespace dwell
