#include "cli/dump/DumpList.h"

#include "cli/dump/DumpHeader.h"
#include "cli/dump/Faults.h"
#include "cli/dump/Fields.h"

#include <set>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace dwell {

struct PipeCopy {
  explicit PipeCopy(int File) : File(File) {}
  PipeCopy(const PipeCopy &) = delete;
  PipeCopy &operator=(const PipeCopy &) = delete;
  ~PipeCopy() { close(File); }
  int File;
};

namespace {

namespace fs = llvm::sys::fs;

/// Returns the kind of the record on \p Line, or nothing if it is none. Most
/// lines need no parser for that.
std::string kindOf(StringRef Line) {
  if (StringRef Rest = Line; Rest.consume_front(R"({"record":")"))
    if (const StringRef Kind = Rest.split('"').first; !Kind.contains('\\'))
      return Kind.str();
  Expected<Fields> Record = Fields::parse(Line);
  return errorToBool(Record.takeError()) ? "" : Record->text("record");
}

/// Adds to \p Processes those that come before the first record of one of the
/// kinds \p Last. Returns whether there is such a record before any fault.
Expected<bool> skipTo(ArrayRef<StringRef> Last, LineSource &Source,
                      std::vector<Process> &Processes) {
  while (true) {
    Expected<StringRef> Line = Source.next();
    if (!Line)
      return Line.takeError();
    const std::string Kind = kindOf(*Line);
    if (Line->empty() || is_contained(Last, Kind))
      return !Line->empty();
    if (!Kind.empty() && Kind != "process")
      continue;
    Expected<Fields> Record = Fields::parse(*Line);
    if (errorToBool(Record.takeError()))
      return false;
    if (Kind == "process")
      Processes.push_back(readProcess(*Record));
  }
}

void keepLastOfEachProcess(DumpList &Dumps) {
  std::set<std::tuple<std::string, uint64_t, uint64_t, uint64_t>> Later;
  std::reverse(Dumps.begin(), Dumps.end());
  erase_if(Dumps, [&](const StoredDump &Each) {
    return Each.Processes.size() == 1 &&
           !Later.insert(Each.Processes.front().identity()).second;
  });
  std::reverse(Dumps.begin(), Dumps.end());
}

/// Returns a file that has no name, in memory if no folder will take it.
int makeScratchFile() {
  int File = -1;
  SmallString<128> Path;
  if (fs::createTemporaryFile("dwell", "tmp", File, Path) || fs::remove(Path))
    return memfd_create("dwell", MFD_CLOEXEC);
  return File;
}

Expected<DumpList> listWhileCopying(LineSource &Source) {
  const auto CannotCopy = [](std::error_code Code) {
    return failure("cannot keep a copy of it: " + Code.message() +
                   "; set TMPDIR to another folder");
  };
  const int File = makeScratchFile();
  if (File < 0)
    return CannotCopy({errno, std::generic_category()});
  const auto Copy = std::make_shared<const PipeCopy>(File);
  raw_fd_ostream OS(File, /*shouldClose=*/false, /*unbuffered=*/true);
  Source.copyTo(OS);
  Expected<DumpList> Dumps = listDumps(Source);
  if (const std::error_code Code = OS.error()) {
    OS.clear_error();
    consumeError(Dumps.takeError());
    return CannotCopy(Code);
  }
  if (Dumps)
    for (StoredDump &Each : *Dumps)
      Each.Copy = Copy;
  return Dumps;
}

Expected<DumpList> listFile(StringRef File) {
  auto Source = LineSource::open(File);
  if (!Source)
    return Source.takeError();
  return fs::is_regular_file(File) ? listDumps(**Source)
                                   : listWhileCopying(**Source);
}

} // namespace

Expected<std::unique_ptr<LineSource>> StoredDump::open() const {
  auto Source = Copy ? std::make_unique<LineSource>(dup(Copy->File))
                     : LineSource::open(File);
  if (Source)
    if (Error E = (*Source)->seek(Start))
      return E;
  return Source;
}

Expected<DumpList> listDumps(LineSource &Source) {
  if (Error E = readHeader(Source))
    return E;
  DumpList Dumps(1);
  while (true) {
    Expected<bool> HasEnded = skipTo({"end"}, Source, Dumps.back().Processes);
    if (!HasEnded)
      return HasEnded.takeError();
    if (!*HasEnded)
      break;
    const LineSource::Position Next = Source.position();
    Expected<StringRef> Line = Source.next();
    if (!Line)
      return Line.takeError();
    if (Line->empty())
      break;
    if (Error E = checkHeader(Source, *Line))
      return onLine(
          Source.lineNumber(),
          failure("more follows the dump's end: " + toString(std::move(E))));
    Dumps.emplace_back().Start = Next;
  }
  keepLastOfEachProcess(Dumps);
  return Dumps;
}

Expected<DumpList> listDumps(ArrayRef<std::string> Files) {
  DumpList All;
  for (const std::string &File : Files) {
    Expected<DumpList> Dumps = listFile(File);
    if (!Dumps)
      return inFile(File, Dumps.takeError());
    for (StoredDump &Each : *Dumps)
      All.emplace_back(std::move(Each)).File = File;
  }
  return All;
}

Expected<std::vector<Process>> readProcesses(StringRef File) {
  auto Source = LineSource::open(File);
  if (Error E = Source ? readHeader(**Source) : Source.takeError())
    return inFile(File, std::move(E));
  std::vector<Process> Processes;
  if (Error E =
          skipTo({"site", "thread", "end"}, **Source, Processes).takeError())
    return inFile(File, std::move(E));
  return Processes;
}

} // namespace dwell
