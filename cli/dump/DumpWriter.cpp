#include "cli/dump/DumpWriter.h"

#include "cli/model/Forest.h"
#include "rt/abi/DumpFormat.h"

#include "llvm/Support/JSON.h"

using namespace llvm;

namespace dwell {
namespace {

/// Walks \p Nodes depth first, with siblings ordered by \p Less. \p Visit gets
/// each node and the position of its parent in the walk, or -1 for a root.
template <typename Node, typename LessFn, typename VisitFn>
void inOrder(const std::vector<Node> &Nodes, LessFn Less, VisitFn Visit) {
  Forest Tree(Nodes);
  Tree.sortChildren(
      [&](uint32_t A, uint32_t B) { return Less(Nodes[A], Nodes[B]); });
  std::vector<int64_t> Path{-1};
  int64_t Visited = 0;
  Tree.walk(
      [&](uint32_t Index) {
        Visit(Nodes[Index], Path.back());
        Path.push_back(Visited++);
        return true;
      },
      [&](uint32_t) { Path.pop_back(); });
}

StringRef nameOf(SiteKind Kind) {
  if (Kind == SiteKind::Line)
    return "line";
  return Kind == SiteKind::External ? "external" : "function";
}

constexpr auto When = RecordWriter::when;

} // namespace

DumpWriter::DumpWriter(const Recording &Tables,
                       ArrayRef<std::vector<Process>> Sections, raw_ostream &OS)
    : Tables(Tables), Out(OS, /*Earlier=*/1), Places(*Tables.Places, Out) {
  OS << R"({"format":")" << format::Name << R"(","version":)" << format::Version
     << "}\n";
  for (; SectionNumber != Sections.size(); ++SectionNumber)
    for (const Process &P : Sections[SectionNumber])
      writeProcess(P);
  SectionNumber = 0;
  Places.writeModules(Tables.Sites);
  writeSites();
  writeColumns();
}

void DumpWriter::add(const Section &Next) {
  for (const auto &[Key, Each] : Next.Tracks)
    writeTrack(Each, Key.second);
  for (const std::string &Text : Next.Warnings)
    Out.record("warning", {{"text", Text}, {"section", sectionField()}});
  ++SectionNumber;
}

void DumpWriter::finish(const std::set<std::string> &Warnings) {
  for (const std::string &Text : Warnings)
    Out.record("warning", {{"text", Text}});
  Places.writeNames();
  Out.end();
}

json::Value DumpWriter::sectionField() const {
  return When(SectionNumber != 0, SectionNumber);
}

void DumpWriter::writeProcess(const Process &P) {
  Out.record("process",
             {{"program", P.Program},
              {"title", When(!P.Title.empty(), P.Title)},
              {"host", P.Host},
              {"pid", P.Pid},
              {"parent_pid", P.ParentPid},
              {"birth", P.Birth},
              {"rank", When(P.anyRank().has_value(), P.anyRank().value_or(0))},
              {"batch", When(P.BatchRank.has_value(), true)},
              {"forked", When(P.IsForked, true)},
              {"run", P.Run},
              {"state", P.State},
              {"signal", When(P.Signal != 0, P.Signal)},
              {"clock", P.Clock},
              {"started_ns", P.StartedNs},
              {"written_ns", P.WrittenNs},
              {"since_ns", When(P.SinceNs != 0, P.SinceNs)},
              {"resets", When(P.Resets.has_value(), P.Resets.value_or(0))},
              {"wall_ns", P.WallNs},
              {"read_cost_ps", P.ReadCostPs},
              {"sampled", When(P.IsSampled, true)},
              {"no_samples", When(!P.WhyNoSamples.empty(), P.WhyNoSamples)},
              {"section", sectionField()}});
}

void DumpWriter::writeSites() {
  std::vector<uint32_t> Order(Tables.Sites.size());
  std::iota(Order.begin(), Order.end(), 0);
  Tables.Sites.sort(Order);
  SiteNumbers.resize(Order.size());
  for (uint32_t Number = 0; Number != Order.size(); ++Number) {
    SiteNumbers[Order[Number]] = Number;
    const Site &S = Tables.Sites[Order[Number]];
    Out.record("site", {{"kind", nameOf(S.Kind)},
                        {"symbol", S.Symbol},
                        {"file", When(!S.File.empty(), S.File)},
                        {"line", When(S.Line != 0, S.Line)},
                        {"local", When(S.IsLocal, true)},
                        {"dynamic", When(S.IsDynamic, true)},
                        {"brief", When(S.HasBriefPath, true)},
                        {"md5", When(!S.Md5.empty(), S.Md5)},
                        {"module", When(S.hasModule(),
                                        Places.numberOfModule(S.Module))}});
  }
}

void DumpWriter::writeColumns() {
  json::Array Names;
  for (unsigned I = format::NumFixedColumns; I < format::NumRowColumns; ++I)
    if (Tables.Columns[I])
      Names.push_back(format::ColumnNames[I]);
  if (!Names.empty())
    Out.record("columns", {{"names", std::move(Names)}});
}

std::vector<int64_t> DumpWriter::writeRows(const std::vector<Row> &Rows) {
  std::vector<int64_t> Numbers(Rows.size());
  int64_t Written = 0;
  inOrder(
      Rows,
      [&](const Row &A, const Row &B) {
        return SiteNumbers[A.Site] < SiteNumbers[B.Site];
      },
      [&](const Row &R, int64_t Parent) {
        Numbers[&R - Rows.data()] = Written++;
        SmallVector<int64_t, format::NumRowColumns> Columns{
            Parent, SiteNumbers[R.Site]};
        for (unsigned I = format::Calls; I != format::NumRowColumns; ++I)
          if (Tables.Columns[I])
            Columns.push_back(R.Values[static_cast<format::RowColumn>(I)]);
        Out.addToList("rows", Columns);
      });
  Out.endList();
  return Numbers;
}

void DumpWriter::writePhases(const std::vector<PhaseRow> &Phases) {
  inOrder(
      Phases,
      [](const PhaseRow &A, const PhaseRow &B) { return A.Name < B.Name; },
      [&](const PhaseRow &P, int64_t Parent) {
        json::Array Histogram;
        for (const auto &[Bucket, Count] : P.Histogram)
          Histogram.push_back(json::Array{Bucket, Count});
        Out.record("phase", {{"parent", Parent},
                             {"name", P.Name},
                             {"calls", P.Calls},
                             {"inclusive_ns", P.InclusiveNs},
                             {"min_ns", P.MinNs},
                             {"max_ns", P.MaxNs},
                             {"histogram", std::move(Histogram)}});
      });
}

void DumpWriter::writeTrack(const Track &T, uint64_t Tid) {
  const Thread &Info = T.threads().begin()->second;
  Out.record(
      "thread",
      {{"name", Info.Name},
       {"tid", When(Tid != 0, Tid)},
       {"count", Info.Count},
       {"wall_ns", Info.WallNs},
       {"cpu_ns", Info.CpuNs},
       {"waited_ns", Info.WaitedNs},
       {"phase_wall_ns",
        When(Info.PhaseWallNs.has_value(), Info.PhaseWallNs.value_or(0))},
       {"cpu_share", When(Info.CpuShare != Thread::WholeShare, Info.CpuShare)},
       {"section", sectionField()}});
  Places.writeSamples(T, writeRows(T.rows()));
  writePhases(T.phases());
  for (const auto &[Name, S] : T.subjects())
    Out.record(
        "subject",
        {{"name", Name}, {"calls", S.Calls}, {"inclusive_ns", S.InclusiveNs}});
  for (const auto &[Name, C] : T.counters())
    Out.record("counter", {{"name", Name}, {"value", C.Value}});
}

} // namespace dwell
