#include "rt/dump/SampleWriter.h"

#include "rt/sampling/StackSamples.h"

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

/// A wait that has not ended has no stack. It is written all the same, or the
/// samples of earlier waits would be scaled up to cover it.
void writeOpenWait(DumpStream &Dump, const RowReader &Rows, bool HasPhases) {
  using namespace format;
  const OpenStretch &Open = Rows.openStretch();
  const Moment Now = TheStopwatch.now();
  const uint64_t Ns = min(Open.WaitNs, Now.nsSince(0));
  if (Ns < WaitPerUnwindNs || Now.IsPaused || TheSettings.WhyNoSamples ||
      Rows.indexOf(Open.Context) < 0 ||
      !(functionOf(*Open.Context)->isExternal() ||
        isBlocked(Rows.liveThread()->Life.Id)))
    return;
  const int64_t Phase = HasPhases ? Dump.indexOf(phaseOf(*Open.Context)) : 0;
  auto Write = [&](SampleKind Kind, const Row &From, const Row *Callee) {
    const int64_t Columns[NumSampleColumns] = {
        Rows.indexOf(&From),
        -1,
        0,
        unsigned(Kind),
        static_cast<int64_t>(Ns / WaitPerUnwindNs),
        static_cast<int64_t>(Ns),
        Rows.indexOf(Callee),
        unsigned(CallRole::First),
        Phase};
    if (Columns[SampleRow] < 0)
      return;
    Dump.beginList(SampleRecords[recordOf(Kind)], "open");
    const unsigned Size = Callee ? CallPhase + HasPhases : SampleCallers;
    for (unsigned I = 0; I < Size; ++I)
      Dump.addNumber(Columns[I]);
    Dump.endList();
  };
  if (Open.Context->IsPathUnknown)
    return Write(SampleKind::Blocked, *Open.Context, nullptr);
  // Each row that is first on the stack has a call sample, as it would have had
  // from an unwind that found no frame.
  const Row *Callee = nullptr;
  for (const Row *Each = Open.Context; Each; Each = Each->Parent) {
    const dwell::Site *Own = Each->Callee.load();
    if (Own && Own->isPartOfFunction())
      continue;
    if (Callee && Callee->IsFirst && Rows.indexOf(Callee) >= 0 &&
        !(Own && Callee->Callee.load()->isBodyOf(*Own)))
      Write(SampleKind::BlockedCall, Own ? *Each : *Callee, Callee);
    Callee = Each;
  }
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
  writeOpenWait(Dump, Rows, HasPhases);
  Dump.endLists();
}

} // namespace dwell
