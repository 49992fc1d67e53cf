#include "cli/html/CellWriter.h"

#include "cli/html/PageData.h"

using namespace llvm;

namespace dwell {
namespace {

bool hasAny(const FieldsByIndex &Entries, unsigned Field) {
  return any_of(Entries,
                [&](const auto &Entry) { return Entry.second[Field] != 0; });
}

/// A field that is 0 in all entries is left out.
void writeField(json::OStream &J, StringRef Name, const FieldsByIndex &Entries,
                unsigned Field) {
  if (hasAny(Entries, Field))
    writeColumn(J, Name, Entries, [&](const auto &Entry) {
      const auto Amount = static_cast<int64_t>(Entry.second[Field]);
      return Field == metric::Calls ? exactCount(Amount) : Amount;
    });
}

void writeEntries(json::OStream &J, const FieldsByIndex &Entries,
                  const MetricList &Metrics) {
  int64_t Last = 0;
  writeColumn(J, "steps", make_first_range(Entries), [&](int64_t Index) {
    return Index - std::exchange(Last, Index);
  });
  J.attributeObject("own", [&] {
    for (const Metric M : Metrics)
      writeField(J, definitionOf(M).Name, Entries, M);
    writeField(J, "takenOffNs", Entries, TakenOffNsField);
    writeField(J, "probeNs", Entries, ProbeNsField);
    writeField(J, "estimatedNs", Entries, EstimatedNsField);
    writeField(J, "looks", Entries, LooksField);
    writeField(J, "dividedNs", Entries, DividedNsField);
    writeField(J, "samples", Entries, SamplesField);
    writeField(J, "sampledNs", Entries, SampledNsField);
    writeField(J, "callsMade", Entries, CallsMadeField);
  });
  J.attributeObject("selfOnly", [&] {
    writeField(J, "dividedNs", Entries, SelfDividedNsField);
    writeField(J, "samples", Entries, SelfSamplesField);
  });
}

void writeSlice(json::OStream &J, const Slice &Own, const MetricList &Metrics) {
  writeColumn(J, "total", Metrics, [&](Metric M) { return Own.Total[M]; });
  J.attributeObject("rows", [&] { writeEntries(J, Own.Rows, Metrics); });
  J.attributeObject("samples", [&] { writeEntries(J, Own.Samples, Metrics); });
  J.attributeObject("calls", [&] { writeEntries(J, Own.Calls, Metrics); });
}

} // namespace

void writeCells(json::OStream &J, ArrayRef<PageCell> Cells,
                const MetricList &Metrics) {
  writeObjects(J, "cells", Cells, [&](const PageCell &Each) {
    J.attribute("part", Each.Part);
    J.attribute("path", pageIndex(Each.Path));
    writeSlice(J, Each, Metrics);
    writeObjects(J, "unions", Each.Unions, [&](const PageUnion &Union) {
      J.attribute("cells", json::Array(Union.Cells));
      J.attribute("isOfPhases", Union.IsOfPhases);
      writeSlice(J, Union, Metrics);
    });
  });
  writeColumn(J, "hasAmounts", Metrics, [&](Metric M) {
    return any_of(Cells,
                  [&](const PageCell &Each) { return hasAny(Each.Rows, M); });
  });
}

} // namespace dwell
