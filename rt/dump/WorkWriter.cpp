#include "rt/dump/WorkWriter.h"

namespace dwell {
namespace {

/// It is enough for the values of any of the tallies, and for its lines.
size_t roomFrom(const Tally *Each) {
  size_t Most = 0;
  for (; Each; Each = Each->Next) {
    const WorkMap &Map = *Each->Map;
    Most = max<size_t>(Most,
                       max(Map.NumCounters + Map.NumSums, Map.NumFrames + 1));
  }
  return Most;
}

} // namespace

void addWorkModel(JsonLines &Out) {
  static Message All;
  All.clear();
  for (const WorkModel *Each = TheWorkModels.load(); Each;
       Each = Each->Next.load())
    All << (All.text().Size ? "; " : "") << Each->Words->text();
  Out.field("work_model", All.text());
}

uint64_t *WorkWriter::valuesOf(const Tally &Each) {
  for (uint32_t I = 0; I != Each.Map->NumCounters; ++I)
    Values[I] = Counters[Each.FirstCounter + I];
  return &Values[0];
}

WorkWriter::WorkWriter(const RowReader &Rows, bool HasWork)
    : Rows(Rows), Newest(HasWork ? Rows.figures().Work.newest() : nullptr),
      Counters(Rows.figures().Work.numCounters(), Newest),
      ByRow(Rows.figures().Tree.rows().size(), Newest),
      Values(roomFrom(Newest), Newest), Lines(roomFrom(Newest), Newest) {
  if (Newest && !(Counters && ByRow && Values && Lines)) {
    TheWarnings.addOnce(Warning::WorkLost);
    Newest = nullptr;
  }
  for (const Tally *Each = Newest; Each; Each = Each->Next) {
    for (uint32_t I = 0; I != Each->Map->NumCounters; ++I)
      Counters[Each->FirstCounter + I] = Rows.measured(*Each, I);
    if (Rows.figures().Tree.holds(*Each->Context))
      ByRow[Each->Context->Index] += Each->Map->workOf(valuesOf(*Each));
  }
}

void WorkWriter::writeLines(DumpStream &Dump, const Tally &Each,
                            int32_t RowIndex) {
  WorkMap &Map = *Each.Map;
  Map.addToLines(valuesOf(Each), &Lines[0]);
  // A frame's record would end the open record of lists, so they come first.
  for (uint32_t I = 0; I != Map.NumFrames; ++I)
    if (Lines[I + 1].Work)
      Dump.indexOf(Map.frames()[I]);
  for (uint32_t I = 0; I != Map.NumFrames + 1; ++I) {
    if (!Lines[I].Work)
      continue;
    uint64_t List[format::NumWorkColumns];
    List[format::WorkRow] = RowIndex;
    List[format::WorkFrame] = I ? Dump.indexOf(Map.frames()[I - 1]) : -1;
    List[format::WorkAmount] = Lines[I].Work;
    List[format::WorkCalls] = Lines[I].Calls;
    Dump.addList("work", List);
    Lines[I] = {};
  }
}

void WorkWriter::writeLines(DumpStream &Dump) {
  for (const Tally *Each = Newest; Each; Each = Each->Next)
    if (const int32_t Index = Rows.indexOf(Each->Context); Index >= 0)
      writeLines(Dump, *Each, Index);
}

} // namespace dwell
