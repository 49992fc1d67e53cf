#include "cli/dump/DumpWriter.h"

#include "cli/dump/CallWriter.h"
#include "cli/dump/TimelineWriter.h"
#include "cli/model/Forest.h"
#include "rt/abi/DumpFormat.h"

#include "llvm/Support/JSON.h"

using namespace llvm;

namespace dwell {
namespace {

/// Walks \p Nodes depth first, with siblings ordered by \p Less. \p Visit gets
/// each node and the position of its parent in the walk, or -1 for a root.
template <typename NodeList, typename LessFn, typename VisitFn>
void inOrder(const NodeList &Nodes, LessFn Less, VisitFn Visit) {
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
  writePaths();
}

void DumpWriter::add(const Section &Next) {
  for (const auto &[Key, Each] : Next.Tracks)
    writeTrack(Each, Key.second);
  for (const Timeline &Each : Next.Timelines)
    writeTimeline(Out, Each, Numbers, sectionField());
  for (const std::string &Text : Next.Warnings)
    Out.record("warning", {{"text", Text}, {"section", sectionField()}});
  ++SectionNumber;
}

void DumpWriter::finish(const std::set<std::string> &Warnings,
                        const SourceDigests &MoreSources) {
  writeSources(MoreSources, Out);
  for (const std::string &Text : Warnings)
    Out.record("warning", {{"text", Text}});
  Places.writeNames();
  Out.end();
}

json::Value DumpWriter::sectionField() const {
  return when(SectionNumber != 0, SectionNumber);
}

void DumpWriter::writeProcess(const Process &P) {
  Out.record("process",
             {{"program", P.Program},
              {"title", when(!P.Title.empty(), P.Title)},
              {"host", P.Host},
              {"pid", P.Pid},
              {"parent_pid", P.ParentPid},
              {"birth", P.Birth},
              {"rank", when(P.anyRank().has_value(), P.anyRank().value_or(0))},
              {"batch", when(P.BatchRank.has_value(), true)},
              {"forked", when(P.IsForked, true)},
              {"plain", when(P.IsPlain, true)},
              {"run", P.Run},
              {"state", P.State},
              {"signal", when(P.Signal != 0, P.Signal)},
              {"clock", P.Clock},
              {"started_ns", P.StartedNs},
              {"written_ns", P.WrittenNs},
              {"since_ns", when(P.SinceNs != 0, P.SinceNs)},
              {"resets", when(P.Resets.has_value(), P.Resets.value_or(0))},
              {"wall_ns", P.WallNs},
              {"read_cost_ps", P.ReadCostPs},
              {"work_model", when(!P.WorkModel.empty(), P.WorkModel)},
              {"sampled", when(P.IsSampled, true)},
              {"no_samples", when(!P.WhyNoSamples.empty(), P.WhyNoSamples)},
              {"section", sectionField()}});
}

void DumpWriter::writeSites() {
  writeSources(*Tables.Sources, Out);
  std::vector<uint32_t> Order(Tables.Sites.size());
  std::iota(Order.begin(), Order.end(), 0);
  Tables.Sites.sort(Order);
  Numbers.Sites.resize(Order.size());
  for (uint32_t Number = 0; Number != Order.size(); ++Number) {
    Numbers.Sites[Order[Number]] = Number;
    const Site &S = Tables.Sites[Order[Number]];
    Out.record("site", {{"kind", nameOf(S.Kind)},
                        {"symbol", S.Symbol},
                        {"file", when(!S.File.empty(), S.File)},
                        {"line", when(S.Line != 0, S.Line)},
                        {"end_line", when(S.EndLine != 0, S.EndLine)},
                        {"local", when(S.IsLocal, true)},
                        {"dynamic", when(S.IsDynamic, true)},
                        {"brief", when(S.HasBriefPath, true)},
                        {"work", when(S.CountsWork, true)},
                        {"md5", when(!S.Md5.empty(), S.Md5)},
                        {"module", when(S.hasModule(),
                                        Places.numberOfModule(S.Module))}});
  }
}

void DumpWriter::writeColumns() {
  json::Array Names;
  for (unsigned I = format::NumFixedColumns; I < format::NumRowColumns; ++I)
    if (Tables.Columns[I])
      Names.push_back(format::ColumnNames[I]);
  if (Tables.HasPhaseColumn)
    Names.push_back(format::PhaseColumnName);
  if (!Names.empty())
    Out.record("columns", {{"names", std::move(Names)}});
}

void DumpWriter::writePaths() {
  const std::vector<PhasePath> &Paths = Tables.Paths.all();
  Numbers.Paths.resize(Paths.size());
  int64_t Written = 0;
  inOrder(
      Paths,
      [](const PhasePath &A, const PhasePath &B) { return A.Name < B.Name; },
      [&](const PhasePath &Path, int64_t Parent) {
        Numbers.Paths[&Path - Paths.data()] = Written++;
        Out.record("phase_path", {{"parent", Parent}, {"name", Path.Name}});
      });
}

void DumpWriter::writeRow(int64_t Parent, uint32_t Site,
                          const ColumnValues &Values, int64_t Phase) {
  SmallVector<int64_t, format::NumRowColumns + 1> Columns{Parent,
                                                          Numbers.Sites[Site]};
  for (unsigned I = format::Calls; I != format::NumRowColumns; ++I)
    if (Tables.Columns[I])
      Columns.push_back(Values[static_cast<format::RowColumn>(I)]);
  if (Tables.HasPhaseColumn)
    Columns.push_back(Phase);
  Out.addToList("rows", Columns);
}

/// A context's first row holds what lies outside all phases, and is the parent
/// of its callees. A row for each of its shares follows.
DumpWriter::RowNumbering DumpWriter::writeRows(const Track &T) {
  const ArrayRef<Row> Rows = T.rows();
  RowNumbering Written{std::vector<int64_t>(Rows.size()), {}};
  int64_t Next = 0;
  const auto Write = [&](const Row &R, int64_t) {
    const uint32_t Index = &R - Rows.data();
    const int64_t Parent = R.Parent == NoIndex ? -1 : Written.Rows[R.Parent];
    ColumnValues Outside = R.Values;
    std::map<int64_t, decltype(T.Shares.Rows.begin())> ByNumber;
    for (auto It = T.Shares.Rows.lower_bound({Index, 0});
         It != T.Shares.Rows.end() && It->first.first == Index; ++It) {
      const uint32_t Path = It->first.second;
      ByNumber[Path == UnknownPath ? format::UnknownPhase
                                   : Numbers.Paths[Path]] = It;
      Outside = Outside.beyond(It->second);
    }
    Written.Rows[Index] = Next++;
    writeRow(Parent, R.Site, Outside,
             T.Shares.AreMissing ? format::UnknownPhase : format::NoPhase);
    for (const auto &[Phase, Share] : ByNumber) {
      Written.Shares[Share->first] = Next++;
      writeRow(Parent, R.Site, Share->second, Phase);
    }
  };
  inOrder(
      Rows,
      [&](const Row &A, const Row &B) {
        return Numbers.Sites[A.Site] < Numbers.Sites[B.Site];
      },
      Write);
  Out.endList();
  return Written;
}

void DumpWriter::writeSamples(const Track &T, const RowNumbering &Written) {
  std::vector<Sample> Outside = T.samples(), All;
  const auto Add = [&](Sample S, int64_t RowNumber) {
    S.Context = RowNumber;
    if (S.Callee != NoIndex)
      S.Callee = Written.Rows[S.Callee];
    All.push_back(S);
  };
  BitVector IsShared(Outside.size());
  for (const auto &[Path, Sums] : T.Shares.Samples)
    for (const Sample &Share : Sums.all()) {
      Add(Share, Written.Shares.at({Share.Context, Path}));
      const uint32_t Index = T.findSample(Share);
      IsShared.set(Index);
      Outside[Index].Count -= std::min(Outside[Index].Count, Share.Count);
      Outside[Index].Ns -= std::min(Outside[Index].Ns, Share.Ns);
    }
  for (size_t I = 0; I != Outside.size(); ++I)
    if (!IsShared[I] || Outside[I].Count != 0 || Outside[I].Ns != 0)
      Add(Outside[I], Written.Rows[Outside[I].Context]);
  Places.writeSamples(std::move(All));
}

void DumpWriter::writeWork(const Track &T, const RowNumbering &Written) {
  LineWorkSums Outside = T.WorkByLine;
  std::vector<LineWork> All;
  const auto Add = [&](LineWork Line, int64_t RowNumber) {
    Line.Context = RowNumber;
    if (!Line.isZero())
      All.push_back(Line);
  };
  for (const auto &[Path, Sums] : T.Shares.WorkByLine)
    for (const LineWork &Share : Sums.all()) {
      Add(Share, Written.Shares.at({Share.Context, Path}));
      Outside.subtract(Share);
    }
  for (const LineWork &Each : Outside.all())
    Add(Each, Written.Rows[Each.Context]);
  Places.writeWork(std::move(All));
}

void DumpWriter::writePhases(const std::vector<PhaseRow> &Phases) {
  inOrder(
      Phases,
      [](const PhaseRow &A, const PhaseRow &B) { return A.Name < B.Name; },
      [&](const PhaseRow &P, int64_t Parent) {
        Out.record("phase", {{"parent", Parent},
                             {"name", P.Name},
                             {"calls", P.Calls},
                             {"inclusive_ns", P.InclusiveNs},
                             {"min_ns", P.MinNs},
                             {"max_ns", P.MaxNs},
                             {"histogram", histogramOf(P)}});
      });
}

void DumpWriter::writeTrack(const Track &T, uint64_t Tid) {
  const Thread &Info = T.threads().begin()->second;
  Out.record(
      "thread",
      {{"name", Info.Name},
       {"tid", when(Tid != 0, Tid)},
       {"count", Info.Count},
       {"wall_ns", Info.WallNs},
       {"cpu_ns", Info.CpuNs},
       {"waited_ns", Info.NoCoreNs},
       {"overhead_ns",
        when(Info.OverheadNs.has_value(), Info.OverheadNs.value_or(0))},
       {"phase_wall_ns",
        when(Info.PhaseWallNs.has_value(), Info.PhaseWallNs.value_or(0))},
       {"cpu_share", when(Info.CpuShare != Thread::WholeShare, Info.CpuShare)},
       {"section", sectionField()}});
  const RowNumbering Written = writeRows(T);
  writeSamples(T, Written);
  writeWork(T, Written);
  writePhases(T.phases());
  writeCalls(Out, T.Calls, Numbers, Written.Rows);
  for (const auto &[Name, S] : T.subjects())
    Out.record(
        "subject",
        {{"name", Name}, {"calls", S.Calls}, {"inclusive_ns", S.InclusiveNs}});
  for (const auto &[Name, C] : T.counters())
    Out.record("counter", {{"name", Name}, {"value", C.Value}});
}

} // namespace dwell
