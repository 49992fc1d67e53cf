#include "cli/html/PartWriter.h"

#include "cli/analysis/Selection.h"
#include "cli/html/PageCalls.h"
#include "cli/html/PageData.h"
#include "cli/support/Text.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace dwell {
namespace {

/// Returns -1 for an item that is not there.
template <typename List, typename Item>
int64_t positionIn(const List &Items, Item Wanted) {
  const auto Found = find(Items, Wanted);
  return Found == Items.end() ? -1 : Found - Items.begin();
}

const char *nameOf(PageParts::Resolution Level) {
  constexpr const char *Names[] = {"id", "name", "none"};
  return Names[static_cast<unsigned>(Level)];
}

std::vector<std::string> namesOf(const Process &P) {
  std::vector<std::string> Names{P.label(), P.Program, kindOf(P),
                                 utostr(P.Pid)};
  if (P.Rank)
    Names.push_back(utostr(*P.Rank));
  return Names;
}

/// A glob chooses a group only by a name that all its processes have.
void writeProcesses(json::OStream &J, ArrayRef<Process> Group) {
  std::vector<std::string> Shared;
  uint64_t WallNs = 0;
  for (const Process &P : Group) {
    const std::vector<std::string> Own = namesOf(P);
    if (&P == Group.begin())
      Shared = Own;
    erase_if(Shared,
             [&](const std::string &Name) { return !is_contained(Own, Name); });
    WallNs += P.WallNs;
  }
  J.attribute("names", printableList(Shared));
  J.attribute("id", Group.size() == 1 ? idOf(Group.front()) : "");
  J.attribute("count", Group.size());
  J.attribute("wall", WallNs);
  J.attribute("isSampled",
              all_of(Group, [](const Process &P) { return P.IsSampled; }));
}

class PartWriter {
public:
  PartWriter(json::OStream &J, const Recording &Tables, const PageTree &Tree,
             bool IsRaw)
      : J(J), Tables(Tables), Tree(Tree), IsRaw(IsRaw),
        Metrics(metricsIn(Tables.Columns)) {
    for (unsigned I = format::Calls; I != format::NumRowColumns; ++I)
      if (Tables.Columns[I])
        Columns.push_back(static_cast<format::RowColumn>(I));
  }

  void writeLayout() {
    writeColumn(J, "columns", Columns,
                [](format::RowColumn C) { return format::ColumnNames[C]; });
    writeObjects(J, "formulas", Metrics, [&](Metric M) {
      const metric::Formula &F = definitionOf(M).Amount;
      J.attribute("column", positionIn(Columns, F.Column));
      J.attribute("probeCost", IsRaw ? -1 : positionIn(Columns, F.ProbeCost));
      J.attribute("limit", positionIn(Metrics, F.Limit));
      J.attribute("less", positionIn(Metrics, F.Less));
      J.attribute("minus", positionIn(Columns, F.Minus));
    });
  }

  void writeFields(const Track &T) {
    const Amounts Total = totalOf(Tables, T, IsRaw);
    writeColumn(J, "total", Metrics, [&](Metric M) { return Total[M]; });
    writeObjects(J, "threads", make_second_range(T.threads()),
                 [&](const Thread &Each) { writeThread(Each); });
    const std::vector<uint32_t> InSum = Tree.rowsOf(T);
    writeRows(InSum,
              map_range(T.rows(), [](const Row &R) { return R.Values; }));
    writeSamples(Tree.samplesOf(T));
    J.attributeObject("shares", [&] { writeShares(T, InSum); });
    writeHistories(J, T.Calls, Tree, InSum);
    writePhases(T);
    writeObjects(J, "subjects", make_second_range(T.subjects()),
                 [&](const Subject &Each) {
                   J.attribute("name", printable(Each.Name));
                   J.attribute("calls", exactCount(Each.Calls));
                   J.attribute("inclusive", Each.InclusiveNs);
                 });
    writeObjects(J, "counters", make_second_range(T.counters()),
                 [&](const Counter &Each) {
                   J.attribute("name", printable(Each.Name));
                   J.attribute("value", exactCount(Each.Value));
                 });
  }

private:
  void writeThread(const Thread &Each) {
    J.attribute("name", printable(Each.Name));
    J.attribute("count", exactCount(Each.Count));
    J.attribute("wall", Each.WallNs);
    J.attribute("cpu", Each.CpuNs);
    J.attribute("waited", Each.NoCoreNs);
    J.attribute("phaseWall", Each.PhaseWallNs.value_or(0));
  }

  /// \p InSum and \p Values have an entry for each row.
  template <typename Range>
  void writeRows(ArrayRef<uint32_t> InSum, const Range &Values) {
    int64_t Last = 0;
    writeColumn(J, "rowSteps", InSum, [&](int64_t Index) {
      return Index - std::exchange(Last, Index);
    });
    J.attributeArray("values", [&] {
      for (const format::RowColumn C : Columns)
        J.array([&] { writeValues(Values, C); });
    });
  }

  template <typename Range>
  void writeValues(const Range &Values, format::RowColumn C) {
    if (all_of(Values, [C](const ColumnValues &Each) { return Each[C] == 0; }))
      return;
    for (const ColumnValues &Each : Values)
      J.value(C == format::Calls ? exactCount(Each[C]) : Each[C]);
  }

  void writeSamples(ArrayRef<Sample> All) {
    J.attributeObject("samples", [&] {
      writeColumn(J, "sample", All,
                  [&](const Sample &S) { return Tree.indexOf(S); });
      writeColumn(J, "key", All,
                  [&](const Sample &S) { return Tree.sum().findSample(S); });
      writeColumn(J, "row", All, [](const Sample &S) { return S.Context; });
      writeColumn(J, "callee", All,
                  [](const Sample &S) { return pageIndex(S.Callee); });
      writeColumn(J, "count", All, [](const Sample &S) { return S.Count; });
      writeColumn(J, "cpu", All, [](const Sample &S) { return S.CpuNs; });
    });
  }

  void writeShares(const Track &T, ArrayRef<uint32_t> InSum) {
    std::vector<uint32_t> Rows, Paths;
    for (const auto &[Row, Path] : make_first_range(T.Shares.Rows)) {
      Rows.push_back(InSum[Row]);
      Paths.push_back(Path == UnknownPath ? NoIndex : Path);
    }
    writeRows(Rows, make_second_range(T.Shares.Rows));
    writeColumn(J, "rowPaths", Paths, pageIndex);
    const auto [Samples, SamplePaths] = Tree.samplesInPhasesOf(T);
    writeSamples(Samples);
    writeColumn(J, "samplePaths", SamplePaths, pageIndex);
    J.attribute("areMissing", T.Shares.AreMissing);
  }

  void writePhases(const Track &T) {
    std::vector<uint32_t> InSum;
    writeObjects(J, "phases", T.phases(), [&](const PhaseRow &Each) {
      InSum.push_back(Tree.sum().findPhase(
          Each.Parent == NoIndex ? NoIndex : InSum[Each.Parent], Each.Name));
      J.attribute("index", InSum.back());
      J.attribute("inclusive", Each.InclusiveNs);
      writeSpread(J, Each);
    });
  }

  json::OStream &J;
  const Recording &Tables;
  const PageTree &Tree;
  bool IsRaw;
  MetricList Metrics;
  std::vector<format::RowColumn> Columns;
};

} // namespace

void writeParts(json::OStream &J, const Recording &Tables,
                const PageParts &Parts, const PageTree &Tree, bool IsRaw) {
  const std::vector<Section> &Groups = Parts.groups();
  J.attribute("resolution",
              json::Object{{"process", nameOf(Parts.ofProcesses())},
                           {"thread", nameOf(Parts.ofThreads())}});
  writeObjects(J, "processes", Groups, [&](const Section &Group) {
    writeProcesses(J, Group.Processes);
  });
  PartWriter Writer(J, Tables, Tree, IsRaw);
  Writer.writeLayout();
  J.attributeArray("parts", [&] {
    for (const Section &Group : Groups)
      for (const auto &Entry : Group.Tracks) {
        const auto &[Name, Tid] = Entry.first;
        std::vector<std::string> Names;
        if (Group.Threads != Grouping::All)
          Names.push_back(Name);
        if (Tid != 0)
          Names.push_back(utostr(Tid));
        J.object([&] {
          J.attribute("process", &Group - Groups.data());
          J.attribute("names", printableList(Names));
          Writer.writeFields(Entry.second);
        });
      }
  });
}

} // namespace dwell
