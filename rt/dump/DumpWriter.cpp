#include "rt/dump/DumpWriter.h"

#include <time.h>

#include "rt/base/Identity.h"
#include "rt/base/Settings.h"
#include "rt/collect/EndedThreads.h"
#include "rt/dump/JsonLines.h"
#include "rt/sampling/HelperThread.h"
#include "rt/threads/Registry.h"

namespace dwell {
namespace {

constexpr const char *StateNames[] = {"exit", "exec", "signal", "requested",
                                      "checkpoint"};

JsonLines Out;
uint32_t DumpsSoFar;

JsonLines &record(Text Kind) { return Out.begin("record", Kind); }

constexpr uint64_t WholeShare = 1024;

/// Waits that are too short to be measured count as CPU time in their rows. If
/// the rows then have clearly more than the kernel gave the thread, each keeps
/// only this share of its own.
uint64_t cpuShare(uint64_t RowsNs, uint64_t KernelNs) {
  const uint64_t ToleratedNs = KernelNs + KernelNs / 100 + 3 * Millisecond;
  return KernelNs && RowsNs > ToleratedNs ? KernelNs * WholeShare / RowsNs
                                          : WholeShare;
}

class Writer {
public:
  explicit Writer(DumpReason Why) : Why(Why), Now(TheStopwatch.now()) {}

  void writeAll() {
    Out.begin("format", format::Name).field("version", format::Version).end();
    writeProcess();
    writeColumnNames();
    // An inherited site is in the parent's dump, and is written here only when
    // a row needs it.
    for (uint32_t I = NumInheritedSites, Count = allSites().size(); I < Count;
         ++I)
      if (Site &Each = *allSites().at(I); Each.IsListed.load())
        writeSite(Each);
    TheThreads.forEach([this](Thread &Each) {
      ThreadFacts Facts;
      Now = TheStopwatch.now();
      readFacts(Each, Now, Facts);
      writeThread(Facts, Each.Measured, &Each);
    });
    TheEndedThreads.forEach([this](EndedThreads::Sum &Each) {
      writeThread(Each.Facts, Each, nullptr);
    });
    for (unsigned Cursor = 0; TheWarnings.next(Cursor, Wording);)
      writeWarning();
    record("end").field("records", Out.numLines()).end();
  }

private:
  void writeProcess() {
    const Identity &Self = TheIdentity;
    record("process")
        .field("program", Self.Program.text())
        .field("host", Self.Host.text())
        .field("pid", Self.Id)
        .field("parent_pid", Self.ParentId)
        .field("birth", Self.Birth)
        .field("run", Self.Run.text())
        .field("state", StateNames[Why.State])
        .field("clock", ClockNames[unsigned(TheSettings.Clock)])
        .field("started_ns", Self.StartedNs)
        .field("written_ns", kernelClock(CLOCK_REALTIME))
        .field("resets", int64_t{Now.Epoch})
        .field("wall_ns", Now.nsSince(0))
        .field("read_cost_ps", Clock::toNs(TheReadCost.of(1000), Now.Cycles));
    if (TheSettings.WhyNoSamples)
      Out.field("no_samples", TheSettings.WhyNoSamples);
    else
      Out.flag("sampled");
    if (TheSettings.Rank >= 0)
      Out.field("rank", TheSettings.Rank);
    if (TheSettings.IsBatchScript)
      Out.flag("batch");
    if (Self.IsForked)
      Out.flag("forked");
    if (Why.State == DumpReason::Signal)
      Out.field("signal", Why.SignalNumber);
    // The copy holds still while it is checked and written.
    if ((Title.clear() << Self.title()).text().Size)
      Out.field("title", Title.text());
    Out.end();
  }

  void writeColumnNames() {
    record("columns").key("names");
    for (unsigned I = format::NumFixedColumns; I < format::NumRowColumns; ++I)
      Out.raw(I == format::NumFixedColumns ? '[' : ',')
          .string(format::ColumnNames[I]);
    Out.raw(']').end();
  }

  void writeSite(Site &Each) {
    Module *Home = Each.Home.load();
    if (Home && Home->LastDump != DumpsSoFar)
      writeModule(*Home);
    Each.LastDump = DumpsSoFar;
    Each.DumpIndex = NumSites++;
    record("site")
        .field("kind", Each.isLine()       ? "line"
                       : Each.isExternal() ? "external"
                                           : "function")
        .field("symbol", Each.Symbol->text());
    if (Each.File && Each.File->Size)
      Out.field("file", Each.File->text());
    if (Each.Line)
      Out.field("line", int64_t{Each.Line});
    if (Each.IsLocal)
      Out.flag("local");
    if (Each.IsDynamic)
      Out.flag("dynamic");
    if (Each.HasBriefPath.load())
      Out.flag("brief");
    if (Each.FileDigest)
      Out.field("md5", Each.FileDigest->text());
    if (Home)
      Out.field("module", int64_t{Home->DumpIndex});
    Out.end();
  }

  /// Writes the lines that share a function with \p Line, so that a reader sees
  /// those that were never hit. They have consecutive numbers.
  void writeOtherLines(const Site &Line) {
    constexpr uint32_t Directions[] = {1, UINT32_MAX};
    for (const uint32_t Step : Directions)
      for (uint32_t I = Line.Number + Step; I < NumInheritedSites; I += Step) {
        Site &Each = *allSites().at(I);
        if (Each.Symbol != Line.Symbol)
          break;
        if (Each.LastDump != DumpsSoFar)
          writeSite(Each);
      }
  }

  void writeThread(const ThreadFacts &Facts, Figures &Measured, Thread *Live) {
    RowReader Rows(Measured, Live);
    const uint64_t Share = cpuShare(Rows.cpuNs(Now.Cycles), Facts.Used.CpuNs);
    record("thread")
        .field("name", Facts.Label.text())
        .field("count", Facts.Count)
        .field("wall_ns", Facts.WallNs)
        .field("cpu_ns", Facts.Used.CpuNs)
        .field("waited_ns", Facts.Used.WaitedNs);
    if (Facts.Id)
      Out.field("tid", Facts.Id);
    if (Facts.PhaseWallNs)
      Out.field("phase_wall_ns", Facts.PhaseWallNs);
    if (Share != WholeShare)
      Out.field("cpu_share", Share);
    Out.end();

    Rows.forEach([&](int32_t Parent, Site &Where, const Counts &Seen) {
      writeRow(Parent, Where, Seen, Share);
    });
    endList();
    Rows.forEachSample(
        [this](int32_t Index, int32_t Callee, const SampleTable::Entry &Each) {
          writeSample(Index, Callee, Each);
        });
    endList();
    Measured.PhaseTree.forEachPhase(
        Now, [this](int32_t Parent, const Name &Label, const PhaseView &Seen) {
          writePhase(Parent, Label, Seen);
        });
    Measured.PhaseTree.forEachSubject(
        Now, [](const Name &Label, uint64_t Times, uint64_t Ns) {
          record("subject")
              .field("name", Label.text())
              .field("calls", Times)
              .field("inclusive_ns", Ns)
              .end();
        });
    Measured.NamedCounters.forEach(Now.Epoch, [](const Name &Label,
                                                 int64_t Value) {
      record("counter").field("name", Label.text()).field("value", Value).end();
    });
  }

  void writeRow(int32_t Parent, Site &Where, const Counts &Seen,
                uint64_t CpuShare) {
    if (Where.LastDump != DumpsSoFar) {
      endList();
      writeSite(Where);
      if (Where.isLine())
        writeOtherLines(Where);
    }
    RowColumns Columns = columnsOf(Seen, Now.Cycles);
    Columns[format::Parent] = int64_t{Parent};
    Columns[format::Site] = Where.DumpIndex;
    if (CpuShare != WholeShare)
      Columns[format::CpuNs] = Columns[format::CpuNs] * CpuShare / WholeShare;
    addToList("rows", Columns.Values);
  }

  void writeModule(Module &Each) {
    Each.LastDump = DumpsSoFar;
    Each.DumpIndex = NumModules++;
    record("module")
        .field("path", Each.File->text())
        .field("build_id", Each.BuildId->text())
        .field("size", Each.Size)
        .field("modified_ns", Each.ModifiedNs);
    if (Each.IsProgram)
      Out.flag("program");
    Out.end();
  }

  void writeSample(int32_t RowIndex, int32_t Callee,
                   const SampleTable::Entry &Each) {
    Module *In = Each.Where.In;
    if (In && In->LastDump != DumpsSoFar) {
      endList();
      writeModule(*In);
    }
    uint64_t Columns[format::NumSampleColumns];
    Columns[format::SampleRow] = RowIndex;
    Columns[format::SampleModule] = In ? int64_t{In->DumpIndex} : -1;
    Columns[format::SampleAddress] = Each.Where.Address;
    Columns[format::SampleKindColumn] = unsigned(Each.Kind);
    Columns[format::SampleCount] = Each.Count.load();
    Columns[format::SampleCpuNs] = Each.CpuNs.load();
    Columns[format::SampleCallee] = int64_t{Callee};
    addToList("samples", Columns);
  }

  /// Adds a list of numbers to the open record, or starts a record of \p Kind.
  template <size_t Size>
  void addToList(Text Kind, const uint64_t (&Numbers)[Size]) {
    if (ListSize++)
      Out.raw(',');
    else
      record(Kind).key(Kind).raw('[');
    for (size_t I = 0; I < Size; ++I)
      Out.raw(I ? ',' : '[').number(static_cast<int64_t>(Numbers[I]));
    Out.raw(']');
    if (ListSize == format::RowsPerRecord)
      endList();
  }

  void endList() {
    if (ListSize)
      Out.raw(']').end();
    ListSize = 0;
  }

  void writePhase(int32_t Parent, const Name &Label, const PhaseView &Seen) {
    record("phase")
        .field("parent", Parent)
        .field("name", Label.text())
        .field("calls", Seen.Calls)
        .field("inclusive_ns", Seen.TotalNs)
        .field("min_ns", Seen.ShortestNs)
        .field("max_ns", Seen.LongestNs)
        .key("histogram");
    char Separator = '[';
    for (unsigned I = 0; I < format::NumBuckets; ++I)
      if (Seen.Buckets[I]) {
        Out.raw(Separator).raw('[').number(I).raw(',');
        Out.number(static_cast<int64_t>(Seen.Buckets[I])).raw(']');
        Separator = ',';
      }
    Out.raw(']').end();
    if (Seen.IsOpen && Why.State <= DumpReason::Signal) {
      describe(PhaseMistake::LeftOpen, Label, Wording);
      writeWarning();
    }
  }

  void writeWarning() { record("warning").field("text", Wording.text()).end(); }

  static inline Message Wording;
  static inline FixedText<Identity::LongestTitle + 1> Title;
  DumpReason Why;
  Moment Now;
  uint32_t NumSites = 0, NumModules = 0, ListSize = 0;
};

} // namespace

int writeDump(int File, DumpReason Why) {
  sumEndedThreads();
  ++DumpsSoFar;
  // A checkpoint of a large profile takes long enough to need ticks meanwhile.
  Out.open(File, HelperThread::keepTicking);
  Writer(Why).writeAll();
  return Out.finish();
}

} // namespace dwell
