#include "rt/dump/WorkWriter.h"

namespace dwell {
namespace {

size_t mostValuesFrom(const Tally *Each) {
  size_t Most = 0;
  for (; Each; Each = Each->Next)
    Most = max<size_t>(Most, Each->Map->NumCounters + Each->Map->NumSums);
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

template <class Function>
void WorkWriter::forEachLine(const Tally &Each, Function Visit) {
  for (uint32_t I = 0; I != Each.Map->NumCounters; ++I)
    Values[I] = Counters[Each.FirstCounter + I];
  Each.Map->forEachLine(&Values[0], Visit);
}

WorkWriter::WorkWriter(const RowReader &Rows, bool HasWork)
    : Rows(Rows), Newest(HasWork ? Rows.figures().Work.newest() : nullptr),
      Counters(Rows.figures().Work.numCounters(), Newest),
      ByRow(Rows.figures().Tree.rows().size(), Newest),
      Values(mostValuesFrom(Newest), Newest) {
  if (Newest && !(Counters && ByRow && Values)) {
    TheWarnings.addOnce(Warning::WorkLost);
    Newest = nullptr;
  }
  for (const Tally *Each = Newest; Each; Each = Each->Next) {
    for (uint32_t I = 0; I != Each->Map->NumCounters; ++I)
      Counters[Each->FirstCounter + I] = Rows.measured(*Each, I);
    if (Rows.figures().Tree.holds(*Each->Context))
      forEachLine(*Each, [&](const WorkFrame *, uint64_t Work, uint64_t) {
        ByRow[Each->Context->Index] += Work;
      });
  }
}

void WorkWriter::writeLines(DumpStream &Dump) {
  for (const Tally *Each = Newest; Each; Each = Each->Next) {
    const int32_t Index = Rows.indexOf(Each->Context);
    if (Index < 0)
      continue;
    // A frame's record would end the open record of lists.
    forEachLine(*Each, [&](WorkFrame *Frame, uint64_t, uint64_t) {
      if (Frame)
        Dump.indexOf(*Frame);
    });
    forEachLine(*Each, [&](WorkFrame *Frame, uint64_t Work, uint64_t Calls) {
      uint64_t List[format::NumWorkColumns];
      List[format::WorkRow] = Index;
      List[format::WorkFrame] = Frame ? Dump.indexOf(*Frame) : -1;
      List[format::WorkAmount] = Work;
      List[format::WorkCalls] = Calls;
      Dump.addList("work", List);
    });
  }
}

} // namespace dwell
