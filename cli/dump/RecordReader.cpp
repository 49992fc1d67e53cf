#include "cli/dump/RecordReader.h"

#include "cli/dump/CallReader.h"
#include "cli/dump/Faults.h"
#include "cli/dump/NumberLists.h"
#include "cli/model/LookPool.h"

using namespace llvm;

namespace dwell {
namespace {

Error badParent(StringRef Noun, size_t Index, int64_t Parent) {
  return failure(Noun + " " + Twine(Index) + " has parent " + Twine(Parent) +
                 ", which does not come before it");
}

} // namespace

void RecordReader::beginDump() {
  ++DumpsBegun;
  Into.Sites.beginDump();
  Sites = std::make_shared<std::vector<uint32_t>>();
  Places.beginDump();
  Paths.clear();
  Owners.clear();
  CurrentTrack = nullptr;
  Layout = RowLayout();
  HasColumnsRecord = false;
}

void RecordReader::endSites() {
  for (const auto &[Number, Each] : Unplaced)
    (*Sites)[Number] = Into.Sites.add(Each);
  Unplaced.clear();
}

void RecordReader::endDump() {
  endSites();
  ColumnSet Used;
  for (unsigned I = 0; I != format::NumRowColumns; ++I)
    Used[I] = ColumnSums[I] != 0;
  Into.addColumns(Layout.columns(), Used);
  Into.HasPhaseColumn |= Layout.hasPhase();
}

void RecordReader::resumeDump(const Numbering &Known) {
  IsResumed = true;
  Sites = Known.Sites;
  Places.resumeDump(Known.Places);
  Layout = Known.Layout;
  Paths = Known.Paths;
  Owners = Known.Owners;
  SkipsWorkByLine = Known.SkipsWorkByLine;
  CurrentTrack = nullptr;
}

Expected<bool> RecordReader::readQuickly(StringRef Line) {
  if (StringRef Rest = Line; Rest.consume_front(R"({"record":"events",)"))
    return true;
  if (StringRef Rest = Line;
      CurrentTrack && Rest.consume_front(R"({"record":"work","work":[)"))
    return readWorkQuickly(Rest);
  if (QuickRows.scan(Line))
    return readQuickly(QuickRows);
  const auto Known = SitesBySpelling.find(Line);
  if (Known == SitesBySpelling.end())
    return false;
  if (Error E = addSite(Known->second))
    return E;
  return true;
}

Expected<bool> RecordReader::readQuickly(const ScannedRows &Scanned) {
  if (!CurrentTrack || Scanned.NumbersPerRow < Layout.size())
    return false;
  for (size_t I = 0; I != Scanned.Numbers.size(); I += Scanned.NumbersPerRow)
    if (Error E = addRow(Layout.columnsOf(&Scanned.Numbers[I])))
      return E;
  return true;
}

Error RecordReader::read(StringRef Kind, Fields &Record, StringRef Line) {
  if (IsResumed && Kind != "thread" && !is_contained(ThreadRecords, Kind))
    return Error::success();
  if (!CurrentTrack && is_contained(ThreadRecords, Kind))
    return failure("a \"" + Kind + "\" record comes before any thread");

  Error Result = [&]() -> Error {
    if (Kind == "site")
      return readSite(Record, Line);
    if (Kind == "thread")
      return readThread(Record);
    if (Kind == "phase")
      return readPhase(Record);
    if (Kind == "columns")
      return readColumns(Record);
    if (Kind == "rows")
      return readRows(Record);
    if (Kind == "work")
      return readWork(Record);
    if (Kind == "module")
      return Places.readModule(Record);
    if (Kind == "frame")
      return Places.readFrame(Record);
    if (Kind == "names")
      return Places.readNames(Record);
    if (Kind == "stacks")
      return Places.readStacks(Record);
    if (is_contained(format::SampleRecords, Kind))
      return Places.readSamples(Kind, Record, {Rows, RowPaths, Paths},
                                *CurrentTrack);
    if (Kind == "phase_path")
      return readPhasePath(Record, Paths, Into.Paths);
    if (Kind == "timed" || Kind == "slow_call" || Kind == "typical_call")
      return readCall(Kind, Record);
    if (Kind == "process") {
      addProcess(Record);
    } else if (Kind == "source") {
      Record.require("file");
      Record.require("md5");
      (*Into.Sources)[Record.text("file")].insert(Record.text("md5"));
    } else if (Kind == "subject") {
      CurrentTrack->add(Subject{Record.text("name"),
                                Sums.summand(Record, Kind, "calls"),
                                Sums.summand(Record, Kind, "inclusive_ns")});
    } else if (Kind == "counter") {
      CurrentTrack->add(Counter{Record.text("name"), Record.integer("value")});
    } else if (Kind == "warning") {
      Sum->Warnings.insert(Record.text("text"));
    }
    return Error::success();
  }();

  // A malformed field reads as 0, which may have caused the other error, so the
  // field is reported instead.
  if (Error E = Record.takeError()) {
    consumeError(std::move(Result));
    return E;
  }
  if (Result)
    return Result;
  return Sums.hasOverflowed() ? overflow() : Error::success();
}

Error RecordReader::readSite(Fields &Record, StringRef Line) {
  Record.require("kind");
  Record.require("symbol");
  Site New;
  const std::string Kind = Record.text("kind");
  if (Kind == "external")
    New.Kind = SiteKind::External;
  else if (Kind == "line")
    New.Kind = SiteKind::Line;
  else if (Kind != "function")
    return failure("a site is of the unknown kind \"" +
                   StringRef(Kind).take_front(40) + "\"");
  New.Symbol = Record.text("symbol");
  New.File = Record.text("file");
  New.IsLocal = Record.flag("local");
  New.IsDynamic = Record.flag("dynamic");
  New.HasBriefPath = Record.flag("brief");
  New.CountsWork = Record.flag("work");
  // dwell_site_for accepts any int as a line. A negative one is read as
  // unknown.
  if (Record.integer("line") > 0 &&
      (!New.File.empty() || New.IsDynamic || New.Kind == SiteKind::Line))
    New.Line = Record.count("line", UINT32_MAX);
  if (New.Line != 0)
    New.EndLine = Record.count("end_line", UINT32_MAX);
  if (New.EndLine != 0 && New.EndLine < New.Line)
    return failure("a site's \"end_line\" is before its \"line\"");
  New.Md5 = Record.text("md5");
  if (Record.has("module"))
    New.Module = Record.count("module", INT32_MAX);
  // The cache is filled from the second dump on, because a single dump would
  // never use it.
  if (DumpsBegun > 1 && SitesBySpelling.size() <= Into.Sites.size() * 2)
    SitesBySpelling.try_emplace(Line, New);
  return addSite(std::move(New));
}

Error RecordReader::addSite(Site New) {
  if (New.hasModule())
    if (Error E = Places.moduleOfSite(New.Module).moveInto(New.Module))
      return E;
  Sites->push_back(New.isUnplaced() ? NoIndex : Into.Sites.add(New));
  if (New.isUnplaced())
    Unplaced.emplace_back(Sites->size() - 1, std::move(New));
  if (std::max(Sites->size(), Into.Sites.size()) > limits::Indexes)
    return tooMany(limits::Indexes, "site");
  return Error::success();
}

void RecordReader::addProcess(Fields &Record) {
  const Process &New = Sum->Processes.emplace_back(readProcess(Record));
  Sums.summand(Record, "process", "wall_ns");
  const auto [It, IsNew] = Owners.try_emplace(Record.count("section"),
                                              Owner{New.Pid, New.StartedNs});
  if (!IsNew && It->second.Pid != New.Pid)
    It->second = {};
}

Error RecordReader::readThread(Fields &Record) {
  Thread New;
  New.Name = Record.text("name");
  New.Tid = Record.count("tid");
  New.Count = Record.has("count") ? Sums.summand(Record, "thread", "count") : 1;
  New.WallNs = Sums.summand(Record, "thread", "wall_ns");
  New.CpuNs = Sums.summand(Record, "thread", "cpu_ns");
  New.NoCoreNs = Sums.summand(Record, "thread", "waited_ns");
  if (Record.has("overhead_ns"))
    New.OverheadNs = Sums.summand(Record, "thread", "overhead_ns");
  if (Record.has("phase_wall_ns"))
    New.PhaseWallNs = Sums.summand(Record, "thread", "phase_wall_ns");
  if (Record.has("cpu_share"))
    New.CpuShare = Record.count("cpu_share", Thread::WholeShare);
  CurrentTrack = &Sum->addThread(New);
  Rows.clear();
  RowPaths.clear();
  Phases.clear();
  const auto Known = Owners.find(Record.count("section"));
  const Owner Own = Known == Owners.end() ? Owner() : Known->second;
  CurrentThread.Pid = Own.Pid;
  CurrentThread.ProcessStartNs = Own.StartedNs;
  CurrentThread.Tid = New.Tid;
  CurrentThread.ThreadName = New.Name;
  return Error::success();
}

Error RecordReader::readColumns(Fields &Record) {
  if (CurrentTrack || std::exchange(HasColumnsRecord, true))
    return failure("a dump may have one \"columns\" record, before any thread");
  Record.require("names");
  return Layout.addTrailing(Record.texts("names"));
}

Error RecordReader::readRows(Fields &Record) {
  Record.require("rows");
  return Record.forEachList(
      "rows", Layout.size(),
      [&](ArrayRef<int64_t> List) {
        return addRow(Layout.columnsOf(List.data()));
      },
      [&](size_t Position) { return !Layout.isKnown(Position); });
}

Error RecordReader::readWork(Fields &Record) {
  if (SkipsWorkByLine)
    return Error::success();
  Record.require("work");
  return Record.forEachList(
      "work", format::NumWorkColumns, [&](ArrayRef<int64_t> List) {
        return Places.readWork(List, {Rows, RowPaths, Paths}, *CurrentTrack);
      });
}

Expected<bool> RecordReader::readWorkQuickly(StringRef Lists) {
  if (SkipsWorkByLine)
    return true;
  // Nothing is added until the whole line is known to be spelled so.
  std::vector<std::array<int64_t, format::NumWorkColumns>> Scanned;
  if (!scanLists(Lists, [&](ArrayRef<int64_t> List) {
        if (List.size() != format::NumWorkColumns)
          return false;
        copy(List, Scanned.emplace_back().begin());
        return true;
      }))
    return false;
  for (const auto &List : Scanned)
    if (Error E = Places.readWork(List, {Rows, RowPaths, Paths}, *CurrentTrack))
      return E;
  return true;
}

Error RecordReader::addRow(const RowNumbers &Columns) {
  const int64_t Parent = Columns[format::Parent];
  const int64_t SiteNumber = Columns[format::Site];
  if (Parent < -1 || Parent >= static_cast<int64_t>(Rows.size()))
    return badParent("row", Rows.size(), Parent);
  if (SiteNumber < 0 || SiteNumber >= static_cast<int64_t>(Sites->size()))
    return failure("row " + Twine(Rows.size()) + " names site " +
                   Twine(SiteNumber) + ", but the dump has " +
                   countOf(Sites->size(), "site"));
  uint32_t Path = NoIndex;
  if (Columns.Phase != format::NoPhase)
    if (Error E = pathFor(Columns.Phase, Paths, "a row").moveInto(Path))
      return E;
  Row New;
  for (unsigned I = format::Calls; I != format::NumRowColumns; ++I) {
    if (Columns[I] < 0)
      return failure("row " + Twine(Rows.size()) + " has a negative figure");
    Sums.add(ColumnSums[I], Columns[I]);
    New.Values[static_cast<format::RowColumn>(I)] = Columns[I];
  }
  if (Sums.hasOverflowed())
    return overflow();

  const uint64_t Estimated = estimatedCpuNs(New.Values);
  EstimatedNs += Estimated;
  if (New.Values[format::Looks] == 0)
    UnplacedNs += Estimated;
  if (Parent < 0)
    RootCalls += New.Values[format::Calls];
  if ((*Sites)[SiteNumber] == NoIndex)
    endSites();
  New.Parent = Parent < 0 ? NoIndex : Rows[Parent];
  New.Site = (*Sites)[SiteNumber];
  Rows.push_back(CurrentTrack->add(New));
  if (Layout.hasPhase())
    RowPaths.push_back(Path);
  if (Path != NoIndex)
    CurrentTrack->Shares.Rows[{Rows.back(), Path}] += New.Values;
  if (std::max(Rows.size(), CurrentTrack->rows().size()) > limits::Indexes)
    return tooMany(limits::Indexes, "row");
  return Error::success();
}

Error RecordReader::readPhase(Fields &Record) {
  const int64_t Parent = Record.has("parent") ? Record.integer("parent") : -1;
  if (Parent < -1 || Parent >= static_cast<int64_t>(Phases.size()))
    return badParent("phase", Phases.size(), Parent);
  const PhasePlace Above = Parent < 0 ? PhasePlace{NoIndex, 0} : Phases[Parent];
  if (Above.Depth == limits::PhaseDepth)
    return tooMany(limits::PhaseDepth, "nested phase");
  if (std::max(Phases.size(), CurrentTrack->phases().size()) >= limits::Phases)
    return tooMany(limits::Phases, "phase");

  PhaseRow New;
  New.Parent = Above.Index;
  New.Name = Record.text("name");
  New.InclusiveNs = Sums.summand(Record, "phase", "inclusive_ns");
  if (Error E = readSpread(Record, "phase", Sums, New))
    return E;
  CurrentTrack->Shares.AreMissing |= !Layout.hasPhase() && !Rows.empty();
  Phases.push_back({CurrentTrack->add(New), Above.Depth + 1});
  return Error::success();
}

Error RecordReader::readCall(StringRef Kind, Fields &Record) {
  endSites();
  const CallReader Reader{*Sites, Paths, Rows, Sums, CurrentTrack->Calls};
  if (Kind == "timed")
    return Reader.readTimed(Record);
  if (Kind == "typical_call")
    return Reader.readTypicalCall(Record);
  Expected<CallHistory &> History = Reader.readSlowCall(Record, CurrentThread);
  if (History && Sum->Threads != Grouping::ByThread)
    History->bound();
  return History.takeError();
}

} // namespace dwell
