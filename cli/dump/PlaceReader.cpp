#include "cli/dump/PlaceReader.h"

#include "cli/dump/Faults.h"
#include "rt/abi/DumpFormat.h"

using namespace llvm;

namespace dwell {
namespace {

Module moduleOf(Fields &Record) {
  Record.require("path");
  Module M;
  M.Path = Record.text("path");
  M.BuildId = StringRef(Record.text("build_id")).lower();
  M.Size = Record.count("size");
  M.ModifiedNs = Record.count("modified_ns");
  M.IsProgram = Record.flag("program");
  if (Record.has("pid"))
    M.Map = {Record.count("pid"), Record.count("map_seen_ns", INT64_MAX),
             Record.count("map_device", INT64_MAX),
             Record.count("map_inode", INT64_MAX), Record.text("map_fault")};
  return M;
}

/// Sets \p Value to \p Number, which must lie from \p First to \p Last.
template <typename Enum>
Error readEnum(int64_t Number, Enum First, Enum Last, StringRef What,
               Enum &Value) {
  if (Number < static_cast<int64_t>(First) ||
      Number > static_cast<int64_t>(Last))
    return failure("a sample is of the unknown " + What + " " + Twine(Number));
  Value = static_cast<Enum>(Number);
  return Error::success();
}

/// Reads the columns in which a call sample differs from the others.
Error readCallOf(ArrayRef<int64_t> List, ArrayRef<uint32_t> Paths, Sample &New,
                 uint32_t &Path) {
  using namespace format;
  if (New.Callee == NoIndex)
    return failure("a call sample has no callee");
  if (Error E = readEnum(List[SampleKindColumn], SampleKind::RunningCall,
                         SampleKind::BlockedCall, "kind", New.Kind))
    return E;
  if (List.size() > CallPhase)
    if (Error E = pathFor(List[CallPhase], Paths, "a sample").moveInto(Path))
      return E;
  return readEnum(List[CallRoleColumn], CallRole::First, CallRole::Recursive,
                  "role", New.Role);
}

} // namespace

Expected<uint32_t> pathFor(int64_t Number, ArrayRef<uint32_t> Paths,
                           StringRef Holder) {
  if (Number == format::NoPhase || Number == format::UnknownPhase)
    return Number == format::NoPhase ? NoIndex : UnknownPath;
  return indexFor(Number, Paths, Holder, "phase path");
}

void PlaceReader::beginDump() {
  Numbers = std::make_shared<PlaceNumbering>();
  StackDepths.clear();
  FrameDepths.clear();
}

Error PlaceReader::readModule(Fields &Record) {
  Numbers->Modules.push_back(Into.add(moduleOf(Record)));
  return Error::success();
}

Expected<uint32_t> PlaceReader::moduleOfSite(uint32_t Number) const {
  return indexFor(Number, Numbers->Modules, "a site", "module");
}

Error PlaceReader::readFrame(Fields &Record) {
  std::vector<uint32_t> &Frames = Numbers->Frames;
  const int64_t Caller = Record.has("caller") ? Record.integer("caller") : -1;
  if (Caller != -1 && !isIndex(Caller, Frames.size()))
    return noSuch("a frame", "frame", Caller);
  const unsigned Above = Caller < 0 ? 0 : FrameDepths[Caller];
  if (Above == limits::InlineDepth)
    return tooMany(limits::InlineDepth, "nested frame");
  if (std::max(Frames.size(), Into.frames().size()) >= limits::Indexes)
    return tooMany(limits::Indexes, "frame");
  Frame New;
  New.Caller = Caller < 0 ? NoIndex : Frames[Caller];
  New.Symbol = Record.text("symbol");
  New.File = Record.text("file");
  New.Line = Record.count("line", UINT32_MAX);
  New.FunctionFile = Record.text("function_file");
  New.FunctionLine = Record.count("function_line", UINT32_MAX);
  if (Record.has("start"))
    New.UnnamedStart = Record.count("start");
  Frames.push_back(Into.add(New));
  FrameDepths.push_back(Above + 1);
  return Error::success();
}

Error PlaceReader::readNames(Fields &Record) {
  const uint32_t In = Into.add(moduleOf(Record));
  return Record.forEachList("names", 2, [&](ArrayRef<int64_t> Pair) -> Error {
    if (Pair[0] < 0)
      return failure("a name has a negative address");
    if (!isIndex(Pair[1], Numbers->Frames.size()))
      return noSuch("an address", "frame", Pair[1]);
    if (Into.places().size() >= limits::Indexes)
      return tooMany(limits::Indexes, "address");
    Into.name(Into.add(In, Pair[0]), Numbers->Frames[Pair[1]]);
    return Error::success();
  });
}

Expected<uint32_t> PlaceReader::placeOf(int64_t ModuleNumber, int64_t Address,
                                        StringRef Holder) {
  if (ModuleNumber != -1 && !isIndex(ModuleNumber, Numbers->Modules.size()))
    return noSuch(Holder, "module", ModuleNumber);
  if (Address < 0)
    return failure(Holder + " has a negative figure");
  if (Into.places().size() >= limits::Indexes)
    return tooMany(limits::Indexes, "address");
  const uint32_t In =
      ModuleNumber < 0 ? NoIndex : Numbers->Modules[ModuleNumber];
  const uint32_t Index =
      IsResumed ? Into.find(In, Address) : Into.add(In, Address);
  if (Index == NoIndex)
    return changedWhileRead();
  return Index;
}

Error PlaceReader::readStacks(Fields &Record) {
  using namespace format;
  Record.require("stacks");
  std::vector<uint32_t> &Stacks = Numbers->Stacks;
  return Record.forEachList(
      "stacks", NumStackColumns, [&](ArrayRef<int64_t> List) -> Error {
        const int64_t Caller = List[StackCaller];
        if (Caller != -1 && !isIndex(Caller, Stacks.size()))
          return noSuch("a stack", "stack", Caller);
        const unsigned Above = Caller < 0 ? 0 : StackDepths[Caller];
        if (Above == limits::StackDepth)
          return tooMany(limits::StackDepth, "nested call");
        if (std::max(Stacks.size(), Into.stacks().size()) >= limits::Indexes)
          return tooMany(limits::Indexes, "stack");
        StackLink New{Caller < 0 ? NoIndex : Stacks[Caller]};
        if (Error E = placeOf(List[StackModule], List[StackAddress], "a stack")
                          .moveInto(New.Place))
          return E;
        Stacks.push_back(Into.add(New));
        StackDepths.push_back(Above + 1);
        return Error::success();
      });
}

/// Reads the columns in which a sample differs from a call sample.
Error PlaceReader::readStackOf(ArrayRef<int64_t> List, Sample &New) const {
  using namespace format;
  if (Error E = readEnum(List[SampleKindColumn], SampleKind::Program,
                         SampleKind::Fault, "kind", New.Kind))
    return E;
  if (List.size() <= SampleEnd)
    return Error::success();
  if (List[SampleCallers] != -1)
    if (Error E =
            indexFor(List[SampleCallers], Numbers->Stacks, "a sample", "stack")
                .moveInto(New.Callers))
      return E;
  return readEnum(List[SampleEnd], StackEnd::Profiled, StackEnd::Cut, "end",
                  New.End);
}

Error PlaceReader::readSample(ArrayRef<int64_t> List, unsigned Record,
                              StackEnd End, const SampleNumbering &Known,
                              Track &Thread) {
  using namespace format;
  Sample New;
  New.End = End;
  if (Error E = indexFor(List[SampleRow], Known.Rows, "a sample", "row")
                    .moveInto(New.Context))
    return E;
  if (Error E = placeOf(List[SampleModule], List[SampleAddress], "a sample")
                    .moveInto(New.Place))
    return E;
  if (List.size() > SampleCallee && List[SampleCallee] != -1)
    if (Error E = indexFor(List[SampleCallee], Known.Rows, "a sample", "row")
                      .moveInto(New.Callee))
      return E;
  if (std::min({List[SampleKindColumn], List[SampleCount], List[SampleNs]}) < 0)
    return failure("a sample has a negative figure");
  uint32_t Path =
      Known.RowPaths.empty() ? NoIndex : Known.RowPaths[List[SampleRow]];
  if (Error E = Record == recordOf(SampleKind::Program) ? readStackOf(List, New)
                : Record == recordOf(SampleKind::RunningCall)
                    ? readCallOf(List, Known.Paths, New, Path)
                    : readEnum(List[SampleKindColumn], SampleKind::Blocked,
                               SampleKind::Blocking, "kind", New.Kind))
    return E;
  CountSum += New.Count = List[SampleCount];
  NsSum += New.Ns = List[SampleNs];
  if (std::max(CountSum, NsSum) > limits::Sum)
    return overflow();
  if (Thread.samples().size() >= limits::Indexes)
    return tooMany(limits::Indexes, "sample");
  Thread.add(New);
  if (Path != NoIndex)
    Thread.Shares.add(New, Path);
  return Error::success();
}

Error PlaceReader::readSamples(StringRef Kind, Fields &Record,
                               const SampleNumbering &Known, Track &Thread) {
  using namespace format;
  const unsigned Index = find(SampleRecords, Kind) - SampleRecords;
  const bool IsOfCall = Index == recordOf(SampleKind::RunningCall);
  Record.require(Kind);
  const StackEnd End =
      Index != recordOf(SampleKind::Program) && Record.flag("open")
          ? StackEnd::Cut
          : StackEnd::Profiled;
  return Record.forEachList(
      Kind, {IsOfCall ? CallPhase : SampleCallee, NumSampleColumns},
      [&](ArrayRef<int64_t> List) {
        return readSample(List, Index, End, Known, Thread);
      });
}

Error PlaceReader::readWork(ArrayRef<int64_t> List,
                            const SampleNumbering &Known, Track &Thread) {
  using namespace format;
  constexpr StringLiteral Holder = "a line's work";
  LineWork New;
  if (Error E = indexFor(List[WorkRow], Known.Rows, Holder, "row")
                    .moveInto(New.Context))
    return E;
  if (List[WorkFrame] != -1)
    if (Error E = indexFor(List[WorkFrame], Numbers->Frames, Holder, "frame")
                      .moveInto(New.Frame))
      return E;
  if (std::min(List[WorkAmount], List[WorkCalls]) < 0)
    return failure(Holder + " has a negative figure");
  WorkSum += New.Work = List[WorkAmount];
  CallSum += New.Calls = List[WorkCalls];
  if (std::max(WorkSum, CallSum) > limits::Sum)
    return overflow();
  if (Thread.WorkByLine.all().size() >= limits::Indexes)
    return tooMany(limits::Indexes, "counted line");
  Thread.WorkByLine.add(New);
  if (!Known.RowPaths.empty() && Known.RowPaths[List[WorkRow]] != NoIndex)
    Thread.Shares.add(New, Known.RowPaths[List[WorkRow]]);
  return Error::success();
}

} // namespace dwell
