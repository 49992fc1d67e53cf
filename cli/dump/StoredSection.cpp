#include "cli/dump/StoredSection.h"

#include "cli/dump/DumpReader.h"
#include "cli/dump/Faults.h"
#include "rt/abi/Proportion.h"

using namespace llvm;

namespace dwell {
namespace {

class Indexer {
public:
  explicit Indexer(const RecordReader &Reader) : Reader(Reader) {}

  Error observe(StringRef Kind, Fields &Record, LineSource::Position At) {
    if (Kind != "process" && Kind != "thread" && Kind != "warning" &&
        Kind != "timeline")
      return Error::success();
    const uint64_t Number = Record.count("section");
    if (Error E = Record.takeError())
      return E;
    if (Kind != "process" && Number != 0 && ByNumber.count(Number) == 0)
      return failure("a " + Kind + " is in section " + Twine(Number) +
                     ", which no process before it has");
    StoredSection &In = ByNumber[Number];
    if (Kind == "process") {
      In.Processes.push_back(readProcess(Record));
    } else if (Kind == "warning") {
      In.Warnings.insert(Record.text("text"));
    } else if (Kind == "timeline") {
      In.Timelines.push_back(At);
    } else {
      endThread(At);
      Current = &In;
      CurrentTrack = &In.Tracks[{Record.text("name"), Record.count("tid")}];
      CurrentTrack->Starts.push_back(At);
      Calls = Reader.calls();
      RootCalls = Reader.rootCalls();
      EstimatedNs = Reader.estimatedNs();
    }
    return Error::success();
  }

  void endThread(LineSource::Position At) {
    if (!Current)
      return;
    Current->Calls += Reader.calls() - Calls;
    Current->RootCalls += Reader.rootCalls() - RootCalls;
    Current->Bytes += At.Bytes - CurrentTrack->Starts.back().Bytes;
    CurrentTrack->Calls += Reader.calls() - Calls;
    CurrentTrack->MayBeShort |=
        Reader.estimatedNs() - EstimatedNs < PooledThreadNs;
  }

  std::map<uint64_t, StoredSection> ByNumber;

private:
  const RecordReader &Reader;
  StoredSection *Current = nullptr;
  StoredTrack *CurrentTrack = nullptr;
  /// The reader's sums when the current thread began.
  uint64_t Calls = 0, RootCalls = 0, EstimatedNs = 0;
};

} // namespace

Error readAndIndex(const StoredDump &Dump, LineSource &Source,
                   const RowsByLine &Ahead, RecordReader &Reader,
                   std::vector<StoredSection> &Sections) {
  Indexer Index(Reader);
  if (Error E = readDump(
          Source, Reader,
          [&](StringRef Kind, Fields &Record, LineSource::Position At) {
            return Index.observe(Kind, Record, At);
          },
          Ahead))
    return E;
  Index.endThread(Source.position());

  Numbering Numbers = Reader.numbering();
  // The dumps of one program mostly have the same sites, and share the list.
  if (!Sections.empty() &&
      *Sections.back().Dump->Numbers.Sites == *Numbers.Sites)
    Numbers.Sites = Sections.back().Dump->Numbers.Sites;
  // Only work refers to frames when a thread is read again.
  if (Numbers.SkipsWorkByLine)
    Numbers.Places->Frames = std::vector<uint32_t>();
  const auto Indexed = std::make_shared<const IndexedDump>(
      IndexedDump{Dump, std::move(Numbers)});
  for (auto &Entry : Index.ByNumber) {
    StoredSection &New = Sections.emplace_back(std::move(Entry.second));
    New.Dump = Indexed;
    std::sort(New.Processes.begin(), New.Processes.end());
  }
  return Error::success();
}

} // namespace dwell
