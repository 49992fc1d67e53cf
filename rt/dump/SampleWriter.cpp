#include "rt/dump/SampleWriter.h"

namespace dwell {
namespace {

using Entry = SampleTable::Entry;

void writeSample(DumpStream &Dump, int32_t RowIndex, int32_t Callee,
                 const Entry &Each, bool HasPhases) {
  using namespace format;
  const Finding &Found = Each.Found;
  int64_t Columns[NumSampleColumns];
  Columns[SampleRow] = RowIndex;
  Columns[SampleModule] = Found.Where.In ? Dump.indexOf(*Found.Where.In) : -1;
  Columns[SampleAddress] = static_cast<int64_t>(Found.Where.Address);
  Columns[SampleKindColumn] = unsigned(Found.Kind);
  Columns[SampleCount] = static_cast<int64_t>(Each.Count.load());
  Columns[SampleNs] = static_cast<int64_t>(Each.Ns.load());
  Columns[SampleCallee] = Callee;
  unsigned Size = NumSampleColumns;
  if (Found.isOfCall()) {
    Columns[CallRoleColumn] = unsigned(Found.Role);
    Columns[CallPhase] = HasPhases ? Dump.indexOf(*Found.Phase) : NoPhase;
    Size -= !HasPhases;
  } else if (isOfInstruction(Found.Kind)) {
    Columns[SampleCallers] = Found.Callers ? Dump.indexOf(*Found.Callers) : -1;
    Columns[SampleEnd] = unsigned(Found.End);
  } else {
    Size = SampleCallers;
  }
  Dump.beginList(SampleRecords[recordOf(Found.Kind)]);
  for (unsigned I = 0; I < Size; ++I)
    Dump.addNumber(Columns[I]);
  Dump.endList();
}

} // namespace

void writeSamples(DumpStream &Dump, const RowReader &Rows, int32_t OutsideRow,
                  bool HasPhases) {
  // Each kind of list has a pass of its own, so that they fill their records.
  Rows.forEachSample([&](int32_t, int32_t, const Entry &Each) {
    if (Each.Found.Callers)
      Dump.indexOf(*Each.Found.Callers);
  });
  for (const char *const &Record : format::SampleRecords)
    Rows.forEachSample([&](int32_t Index, int32_t Callee, const Entry &Each) {
      const int32_t RowIndex = Index < 0 ? OutsideRow : Index;
      if (RowIndex >= 0 &&
          &format::SampleRecords[format::recordOf(Each.Found.Kind)] == &Record)
        writeSample(Dump, RowIndex, Callee, Each, HasPhases);
    });
  Dump.endLists();
}

} // namespace dwell
