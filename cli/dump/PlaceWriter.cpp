#include "cli/dump/PlaceWriter.h"

#include "cli/dump/DumpReader.h"
#include "cli/dump/SampledSources.h"
#include "cli/support/Failure.h"
#include "cli/support/OutputFile.h"
#include "rt/abi/DumpFormat.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

#include <numeric>
#include <unistd.h>

using namespace llvm;

namespace dwell {
namespace {

std::vector<RecordWriter::Field> fieldsOf(const Module &M) {
  std::vector<RecordWriter::Field> Fields = {
      {"path", M.Path},
      {"build_id", M.BuildId},
      {"size", M.Size},
      {"modified_ns", M.ModifiedNs},
      {"program", when(M.IsProgram, true)}};
  if (const std::optional<PerfMap> &Map = M.Map)
    Fields.insert(Fields.end(),
                  {{"pid", Map->Pid},
                   {"map_seen_ns", Map->SeenNs},
                   {"map_device", when(Map->Inode != 0, Map->Device)},
                   {"map_inode", when(Map->Inode != 0, Map->Inode)},
                   {"map_fault", when(!Map->Fault.empty(), Map->Fault)}});
  return Fields;
}

int64_t countFrames(StringRef Dump) {
  return count_if(split(Dump, '\n'),
                  [](StringRef Line) { return kindOfRecord(Line) == "frame"; });
}

} // namespace

PlaceWriter::PlaceWriter(const PlaceTable &Table, RecordWriter &Out,
                         int64_t NumFrames)
    : Table(Table), Out(Out), ModuleNumbers(Table.modules().size(), -1),
      StackNumbers(Table.stacks().size(), -1),
      FrameNumbers(Table.frames().size(), -1), NumFrames(NumFrames) {}

void PlaceWriter::writeModules(const SiteTable &Sites) {
  SetVector<uint32_t> Holders;
  const auto Note = [&](uint32_t In) {
    if (In != NoIndex)
      Holders.insert(In);
  };
  for (const Place &Each : Table.places())
    Note(Each.Module);
  for (uint32_t I = 0; I != Sites.size(); ++I)
    Note(Sites[I].Module);
  auto Sorted = Holders.takeVector();
  sort(Sorted,
       [&](uint32_t A, uint32_t B) { return Table.isModuleBefore(A, B); });
  int64_t Next = 0;
  for (const uint32_t In : Sorted) {
    ModuleNumbers[In] = Next++;
    Out.record("module", fieldsOf(Table.modules()[In]));
  }
}

/// Writes the stack and its callers if they have not been written yet.
int64_t PlaceWriter::numberOfStack(uint32_t Index) {
  if (Index == NoIndex)
    return -1;
  if (StackNumbers[Index] >= 0)
    return StackNumbers[Index];
  const StackLink &Own = Table.stacks()[Index];
  const Place &At = Table.places()[Own.Place];
  Out.addToList("stacks", {numberOfStack(Own.Caller), numberOfModule(At.Module),
                           static_cast<int64_t>(At.Address)});
  return StackNumbers[Index] = NumStacks++;
}

void PlaceWriter::writeSamples(std::vector<Sample> Samples) {
  // The kind of record, and whether it is of waits that had not ended.
  const auto RecordOf = [](const Sample &S) {
    return std::make_pair(format::recordOf(S.Kind),
                          !S.isOfInstruction() && S.isCutShort());
  };
  const auto RowsOf = [&](const Sample &S) {
    return std::make_tuple(RecordOf(S), S.Context, S.Callee);
  };
  std::sort(Samples.begin(), Samples.end(),
            [&](const Sample &A, const Sample &B) {
              return RowsOf(A) != RowsOf(B) ? RowsOf(A) < RowsOf(B)
                                            : Table.isBefore(A, B);
            });
  for (const Sample &S : Samples)
    numberOfStack(S.Callers);
  std::pair<unsigned, bool> Record{~0U, false};
  for (const Sample &S : Samples) {
    if (std::exchange(Record, RecordOf(S)) != RecordOf(S))
      Out.endList();
    const Place &At = Table.places()[S.Place];
    const int64_t Columns[format::NumSampleColumns] = {
        S.Context,
        numberOfModule(At.Module),
        static_cast<int64_t>(At.Address),
        static_cast<int64_t>(S.Kind),
        static_cast<int64_t>(S.Count),
        static_cast<int64_t>(S.Ns),
        S.Callee == NoIndex ? -1 : int64_t{S.Callee},
        S.isOfCall() ? static_cast<int64_t>(S.Role) : numberOfStack(S.Callers),
        static_cast<int64_t>(S.End)};
    Out.addToList(format::SampleRecords[Record.first],
                  {Columns, S.isOfInstruction() ? format::NumSampleColumns
                            : S.isOfCall()      ? format::CallPhase
                                                : format::SampleCallers},
                  Record.second ? R"("open":true,)" : "");
  }
  Out.endList();
}

/// Writes the frame and its callers if they have not been written yet.
int64_t PlaceWriter::numberOfFrame(uint32_t Index) {
  if (Index == NoIndex)
    return -1;
  if (FrameNumbers[Index] >= 0)
    return FrameNumbers[Index];
  const Frame &F = Table.frames()[Index];
  const int64_t Caller = numberOfFrame(F.Caller);
  Out.record("frame",
             {{"caller", when(Caller >= 0, Caller)},
              {"symbol", when(!F.Symbol.empty(), F.Symbol)},
              {"file", when(!F.File.empty(), F.File)},
              {"line", when(F.Line != 0, F.Line)},
              {"function_file", when(!F.FunctionFile.empty(), F.FunctionFile)},
              {"function_line", when(F.FunctionLine != 0, F.FunctionLine)},
              {"start",
               when(F.UnnamedStart.has_value(), F.UnnamedStart.value_or(0))}});
  return FrameNumbers[Index] = NumFrames++;
}

void PlaceWriter::writeWork(std::vector<LineWork> Lines) {
  sort(Lines, [&](const LineWork &A, const LineWork &B) {
    return A.Context != B.Context ? A.Context < B.Context
                                  : Table.isFrameBefore(A.Frame, B.Frame);
  });
  for (const LineWork &Each : Lines)
    numberOfFrame(Each.Frame);
  for (const LineWork &Each : Lines)
    Out.addToList("work", {Each.Context, numberOfFrame(Each.Frame),
                           static_cast<int64_t>(Each.Work),
                           static_cast<int64_t>(Each.Calls)});
  Out.endList();
}

void PlaceWriter::writeNames() {
  std::vector<uint32_t> Order(Table.places().size());
  std::iota(Order.begin(), Order.end(), 0);
  std::sort(Order.begin(), Order.end(),
            [&](uint32_t A, uint32_t B) { return Table.isBefore(A, B); });
  FrameNumbers.resize(Table.frames().size(), -1);
  json::Array Batch;
  uint32_t BatchModule = NoIndex;
  const auto Flush = [&] {
    if (Batch.empty())
      return;
    auto Fields = fieldsOf(Table.modules()[BatchModule]);
    Fields.emplace_back("names", std::exchange(Batch, json::Array()));
    Out.record("names", Fields);
  };
  for (const uint32_t Index : Order) {
    const Place &At = Table.places()[Index];
    if (At.Frame == NoIndex)
      continue;
    if (At.Module != BatchModule || Batch.size() == format::RowsPerRecord)
      Flush();
    BatchModule = At.Module;
    Batch.push_back(json::Array{At.Address, numberOfFrame(At.Frame)});
  }
  Flush();
}

void writeSources(const SourceDigests &Sources, RecordWriter &Out) {
  for (const auto &[File, Known] : Sources)
    for (const std::string &Md5 : Known)
      Out.record("source", {{"file", File}, {"md5", Md5}});
}

Error storeNames(const std::string &File, const PlaceTable &Named) {
  const auto Buffer = MemoryBuffer::getFile(File);
  if (!Buffer)
    return failure(File + ": " + Buffer.getError().message());
  const StringRef Text = (*Buffer)->getBuffer();
  Expected<Recording> Own = parseDump(Text);
  if (!Own)
    return failure(File + ": " + toString(Own.takeError()));
  if (Own->Places->hasNames() || Own->Processes.size() != 1)
    return Error::success();
  Own->Places->copyNames(Named);
  if (!Own->Places->hasNames())
    return Error::success();

  const StringRef BeforeEnd = Text.take_front(Text.rtrim().rfind('\n') + 1);
  return writeDumpOf(File, File, nulls(), [&](raw_ostream &OS) {
    OS << BeforeEnd;
    RecordWriter Out(OS, BeforeEnd.count('\n'));
    PlaceWriter(*Own->Places, Out, countFrames(Text)).writeNames();
    writeSources(digestSampledSources(*Own, geteuid()), Out);
    Out.end();
    return Error::success();
  });
}

} // namespace dwell
