#include "cli/dump/DumpReader.h"

#include "cli/dump/DumpHeader.h"
#include "cli/dump/Faults.h"
#include "cli/dump/RecordReader.h"

using namespace llvm;

namespace dwell {
namespace {

Error readEnd(LineSource &Source, Fields &End, uint64_t Records) {
  End.require("records");
  const uint64_t Promised = End.count("records");
  if (Error E = End.takeError())
    return onLine(Source.lineNumber(), std::move(E));
  if (Promised != Records)
    return onLine(Source.lineNumber(),
                  failure("the dump should have " + Twine(Promised) +
                          " records before its end, but has " +
                          Twine(Records)));
  return Error::success();
}

enum class Extent : uint8_t { Whole, SitesOnly };

/// Reads the dump whose first line is next.
Error readDump(LineSource &Source, RecordReader &Reader, Extent Wanted) {
  if (Error E = readHeader(Source))
    return E;
  Reader.beginDump();
  for (uint64_t Records = 1;; ++Records) {
    Expected<StringRef> Line = Source.next();
    if (!Line)
      return Line.takeError();
    if (Line->empty())
      return cutShort(Source);

    Expected<bool> WasRead = Reader.readQuickly(*Line);
    if (!WasRead)
      return onLine(Source.lineNumber(), WasRead.takeError());
    if (*WasRead)
      continue;

    Expected<Fields> Record = Fields::parse(*Line);
    if (!Record && !Source.lineWasEnded()) {
      consumeError(Record.takeError());
      return cutShort(Source);
    }
    if (!Record)
      return onLine(Source.lineNumber(), Record.takeError());
    Record->require("record");
    const std::string Kind = Record->text("record");
    if (Wanted == Extent::SitesOnly) {
      if (Kind == "thread" || Kind == "end") {
        Reader.endSites();
        return Error::success();
      }
      if (Kind != "site" && Kind != "module")
        continue;
    }
    if (Kind == "end") {
      Reader.endDump();
      return readEnd(Source, *Record, Records);
    }
    if (Error E = Reader.read(Kind, *Record, *Line))
      return onLine(Source.lineNumber(), std::move(E));
  }
}

Error readDump(const StoredDump &Dump, RecordReader &Reader, Extent Wanted) {
  auto Source = Dump.open();
  return inFile(Dump.File, Source ? readDump(**Source, Reader, Wanted)
                                  : Source.takeError());
}

} // namespace

Expected<Recording> readDumps(ArrayRef<StoredDump> Dumps, Grouping Threads,
                              ArrayRef<StoredDump> Ancestors,
                              function_ref<void(size_t)> Progress) {
  Recording Sum(Threads);
  RecordReader Reader(Sum);
  size_t Done = 0;
  for (const StoredDump &Each : Dumps) {
    if (Error E = readDump(Each, Reader, Extent::Whole))
      return E;
    if (Progress)
      Progress(++Done);
  }
  for (const StoredDump &Each : Ancestors)
    if (Error E = readDump(Each, Reader, Extent::SitesOnly))
      return E;
  Sum.finish();
  return Sum;
}

Expected<Recording> parseDump(StringRef Text, Grouping Threads) {
  LineSource Source(Text);
  Expected<DumpList> Dumps = listDumps(Source);
  if (!Dumps)
    return Dumps.takeError();
  Recording Sum(Threads);
  RecordReader Reader(Sum);
  for (const StoredDump &Each : *Dumps) {
    cantFail(Source.seek(Each.Start));
    if (Error E = readDump(Source, Reader, Extent::Whole))
      return E;
  }
  Sum.finish();
  return Sum;
}

} // namespace dwell
